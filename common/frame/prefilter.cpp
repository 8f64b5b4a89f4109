#include "common/frame/prefilter.h"

#include <fmt/core.h>

#include "common/layout/passes/prefilter.h"
#include "common/layout/passes/radiance_mip.h"
#include "common/math/noise.h"
#include "common/shading/atlas.h"
#include "common/shading/ggx.h"

namespace twinlight {
namespace {

/// Reading this much coarser than a sample's own share of the lobe makes neighbouring samples overlap, so a small sun
/// becomes a smooth glow instead of a pattern of spots.
constexpr float kSourceLevelBias = 0.5f;

Atlas atlas_down_to(uint side, uint smallest_side) {
    return {side, static_cast<uint>(std::countr_zero(side / min(side, smallest_side)))};
}

std::vector<Float4> lobe_samples(uint side, uint level) {
    if (level == 0) return {{0, 0, 1, 0}};
    const float alpha_squared = square(alpha_of(1 - root(1 - to_real(level) / (kRoughnessLevels - 1))));
    const uint count = min(16u << level, 2 * side);
    std::vector<Float4> samples;
    for (uint i = 0; i < count; ++i) {
        const Float2 random = lattice_point(i, 1 / to_real(count));
        const float cosine_squared = (1 - random.x) / (1 + (alpha_squared - 1) * random.x);
        const float sine_squared = alpha_squared * random.x / (1 + (alpha_squared - 1) * random.x);
        const Float3 direction =
            mirror({0, 0, 1}, Float3(circle_point(random.y) * root(sine_squared), root(cosine_squared)));
        if (direction.z <= 0) continue;
        const float solid_angle = 4 / (ggx_distribution(alpha_squared, cosine_squared, sine_squared) * to_real(count));
        const float source_level = 0.5f * log_two(solid_angle * to_real(side * side) / (4 * kPi)) + kSourceLevelBias;
        samples.emplace_back(direction, clamp(source_level, 0.0f, to_real(source_atlas(side).halvings)));
    }
    return samples;
}

}  // namespace

Atlas source_atlas(uint side) { return atlas_down_to(side, kSmallestSourceSide); }
Atlas filtered_atlas(uint side) { return atlas_down_to(side, kSmallestFilteredSide); }
Uint2 source_size(uint side) { return {side + 1, level_row(source_atlas(side), source_atlas(side).halvings + 1)}; }
Uint2 filtered_size(uint side) { return {side + 1, level_row(filtered_atlas(side), kRoughnessLevels)}; }

void plan_prefilter(PlanBuilder& builder, uint side, const Buffer<Rgba16f>& source, const Buffer<Rgba16f>& filtered,
                    uint first_column) {
    const Atlas sharp = source_atlas(side);
    const Atlas atlas = filtered_atlas(side);
    for (uint level = 1; level <= sharp.halvings; ++level) {
        builder.add(RadianceMip{
            .source = source, .extent = Uint2(level_side(sharp, level) + 1), .atlas = sharp, .level = level});
    }
    for (uint level = 0; level < kRoughnessLevels; ++level) {
        builder.add(Prefilter{.source = source,
                              .filtered = filtered,
                              .samples = builder.table<Rgba32f>(fmt::format("lobe_samples.{}.{}", side, level),
                                                                lobe_samples(side, level)),
                              .extent = Uint2(level_side(atlas, level) + 1),
                              .source_atlas = sharp,
                              .atlas = atlas,
                              .level = level,
                              .first_column = first_column});
    }
}

}  // namespace twinlight

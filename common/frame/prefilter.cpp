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

uint halvings_down_to(uint side, uint smallest_side) {
    return static_cast<uint>(std::countr_zero(side / min(side, smallest_side)));
}

Atlas atlas_of(uint side, uint halvings, uint levels) {
    return {side, halvings, level_row(Atlas{side, halvings, 0}, levels)};
}

/// Few samples read a blurred source, which flattens the light of even the smallest sky.
uint most_samples(uint side) { return max(2 * side, 512u); }

std::vector<Float4> lobe_samples(uint side, uint level) {
    if (level == 0) return {{0, 0, 1, 0}};
    const float alpha_squared = square(alpha_of(1 - root(1 - to_real(level) / (kRoughnessLevels - 1))));
    const uint count = min(16u << level, most_samples(side));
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

Atlas source_atlas(uint side) {
    const uint halvings = halvings_down_to(side, kSmallestSourceSide);
    return atlas_of(side, halvings, halvings + 1);
}

Atlas filtered_atlas(uint side) {
    return atlas_of(side, halvings_down_to(side, kSmallestFilteredSide), kRoughnessLevels);
}

void plan_prefilter(PlanBuilder& builder, const Buffer<Rgba16f>& source, const Buffer<Rgba16f>& filtered) {
    const uint side = source.width - 1;
    const Atlas sharp = source_atlas(side);
    for (uint level = 1; level <= sharp.halvings; ++level) {
        const uint texels = level_side(sharp, level) + 1;
        builder.add(RadianceMip{.source = source,
                                .extent = {texels, texels * (source.height / sharp.rows)},
                                .atlas = sharp,
                                .level = level});
    }
    Prefilter pass{.source = source, .filtered = filtered, .source_atlas = sharp, .atlas = filtered_atlas(side)};
    std::vector<Float4> table;
    for (uint level = 0; level < kRoughnessLevels; ++level) {
        const auto samples = lobe_samples(side, level);
        pass.sample_counts[level] = static_cast<uint>(samples.size());
        table.insert(table.end(), samples.begin(), samples.end());
        table.resize(std::size_t{level + 1} * most_samples(side));
    }
    pass.samples = builder.table<Rgba32f>(fmt::format("lobe_samples.{}", side), std::move(table), most_samples(side));
    builder.add(pass);
}

}  // namespace twinlight

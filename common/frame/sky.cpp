#include "common/frame/sky.h"

#include <algorithm>

#include "common/frame/half_colors.h"
#include "common/frame/prefilter.h"
#include "common/frame/response_table.h"
#include "common/layout/passes/sky_map.h"
#include "common/math/functions.h"
#include "common/math/packing.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kLargestSkySide = 512;
constexpr uint kMostSkySamples = 32;
/// A probe's face has two pixels or so across each texel of a panorama this wide.
constexpr uint kSoftSkyWidth = 2 * kProbeFaceSide;

/// Calls `add(source, share)` for the source texels under texel `target` of a shorter row. The shares sum to 1.
void for_each_overlap(uint target, uint target_count, uint source_count, const auto& add) {
    const uint begin = target * source_count;
    const uint end = begin + source_count;
    for (uint i = begin / target_count; i * target_count < end; ++i)
        add(i, to_real(min(end, (i + 1) * target_count) - max(begin, i * target_count)) / to_real(source_count));
}

std::vector<Float3> averaged_down(const Panorama& panorama, Uint2 size) {
    std::vector<Float3> texels(std::size_t{size.x} * size.y);
    parallel_for(size.y, [&](std::size_t row) {
        for_each_overlap(static_cast<uint>(row), size.y, panorama.height, [&](std::size_t y, float down) {
            for (uint column = 0; column < size.x; ++column) {
                for_each_overlap(column, size.x, panorama.width, [&](uint x, float across) {
                    texels[row * size.x + column] += panorama.texels[y * panorama.width + x] * (down * across);
                });
            }
        });
    });
    return texels;
}

}  // namespace

Ambient SkyPlanner::plan(PlanBuilder& builder, const Environment& environment) {
    if (!panorama_) ambient_.response = builder.table<Rg16Unorm>("response", response_table(), kResponseSide);
    if (panorama_ != environment.panorama) {
        panorama_ = environment.panorama;
        builder.release("sky.");
        soft_ = {};
        environment.panorama ? prepare(builder, *environment.panorama) : prepare_even(builder);
    }
    ambient_.sky.scale = environment.color * (environment.intensity * stored_scale_);
    ambient_.sky.rotation = circle_point(fraction(environment.rotation_degrees / 360));
    return ambient_;
}

Ambient SkyPlanner::plan_soft(PlanBuilder& builder, const Environment& environment) {
    Ambient ambient = plan(builder, environment);
    const auto& panorama = environment.panorama;
    if (!panorama || panorama->width <= kSoftSkyWidth) return ambient;
    if (soft_.id() == 0) {
        const Uint2 size(kSoftSkyWidth, min(panorama->height, kSoftSkyWidth / 2));
        soft_ = builder.table<Rgba16f>("sky.soft", to_halves(averaged_down(*panorama, size), stored_scale_), size.x);
    }
    ambient.sky.panorama = soft_;
    return ambient;
}

void SkyPlanner::prepare(PlanBuilder& builder, const Panorama& panorama) {
    stored_scale_ = half_scale(panorama.texels);
    const auto stored =
        builder.table<Rgba16f>("sky.panorama", to_halves(panorama.texels, stored_scale_), panorama.width);
    const uint side = std::clamp(std::bit_ceil(panorama.width / 2), kSmallestFilteredSide, kLargestSkySide);
    const auto source = builder.buffer<Rgba16f>("sky.source", size_of_maps(source_atlas(side)), Role::kHistory);
    const auto filtered = builder.buffer<Rgba16f>("sky.filtered", size_of_maps(filtered_atlas(side)), Role::kHistory);
    builder.add(SkyMap{.panorama = stored,
                       .source = source,
                       .extent = Uint2(side + 1),
                       .atlas = source_atlas(side),
                       .samples = std::clamp((panorama.width + side - 1) / side, 2u, kMostSkySamples)});
    plan_prefilter(builder, source, filtered);
    ambient_.sky.panorama = stored;
    ambient_.filtered = filtered;
    ambient_.atlas = filtered_atlas(side);
}

void SkyPlanner::prepare_even(PlanBuilder& builder) {
    const Uint2 white = pack_half4(Float4(1));
    const Uint2 size = size_of_maps(filtered_atlas(1));
    stored_scale_ = 1;
    ambient_.sky.panorama = builder.table<Rgba16f>("sky.panorama", std::vector{white});
    ambient_.filtered =
        builder.table<Rgba16f>("sky.filtered", std::vector(std::size_t{size.x} * size.y, white), size.x);
    ambient_.atlas = filtered_atlas(1);
}

}  // namespace twinlight

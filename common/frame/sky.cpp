#include "common/frame/sky.h"

#include <algorithm>
#include <cmath>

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
/// The brightest texel is stored just under 2 to this power, which leaves a half float the most room below it.
constexpr int kPeakExponent = 15;

}  // namespace

Ambient SkyPlanner::plan(PlanBuilder& builder, const Environment& environment) {
    if (!panorama_) ambient_.response = builder.table<Rg16Unorm>("response", response_table(), kResponseSide);
    if (panorama_ != environment.panorama) {
        panorama_ = environment.panorama;
        environment.panorama ? prepare(builder, *environment.panorama) : prepare_even(builder);
    }
    ambient_.sky.scale = environment.color * (environment.intensity * stored_scale_);
    ambient_.sky.rotation = circle_point(fraction(environment.rotation_degrees / 360));
    return ambient_;
}

void SkyPlanner::prepare(PlanBuilder& builder, const Panorama& panorama) {
    float peak = 1e-20f;
    for (const Float3& texel : panorama.texels) peak = max(peak, largest(texel));
    int exponent = 0;
    std::frexp(peak, &exponent);
    stored_scale_ = std::ldexp(1.0f, exponent - kPeakExponent);

    std::vector<Uint2> texels(panorama.texels.size());
    parallel_for(panorama.height, [&, shrink = 1 / stored_scale_](std::size_t row) {
        for (std::size_t i = row * panorama.width; i < (row + 1) * panorama.width; ++i)
            texels[i] = pack_half4({panorama.texels[i] * shrink, 1});
    });
    const auto stored = builder.table<Rgba16f>("sky.panorama", std::move(texels), panorama.width);
    const uint side = std::clamp(std::bit_ceil(panorama.width / 2), kSmallestFilteredSide, kLargestSkySide);
    const auto source = builder.buffer<Rgba16f>("sky.source", source_size(side), Role::kHistory);
    const auto filtered = builder.buffer<Rgba16f>("sky.filtered", filtered_size(side), Role::kHistory);
    builder.add(SkyMap{.panorama = stored,
                       .source = source,
                       .extent = Uint2(side + 1),
                       .atlas = source_atlas(side),
                       .samples = std::clamp((panorama.width + side - 1) / side, 2u, kMostSkySamples)});
    plan_prefilter(builder, side, source, filtered, 0);
    ambient_.sky.panorama = stored;
    ambient_.filtered = filtered;
    ambient_.atlas = filtered_atlas(side);
}

void SkyPlanner::prepare_even(PlanBuilder& builder) {
    const Uint2 white = pack_half4(Float4(1));
    const Uint2 size = filtered_size(1);
    stored_scale_ = 1;
    ambient_.sky.panorama = builder.table<Rgba16f>("sky.panorama", std::vector{white});
    ambient_.filtered =
        builder.table<Rgba16f>("sky.filtered", std::vector(std::size_t{size.x} * size.y, white), size.x);
    ambient_.atlas = filtered_atlas(1);
}

}  // namespace twinlight

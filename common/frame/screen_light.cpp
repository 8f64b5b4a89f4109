#include "common/frame/screen_light.h"

#include "common/layout/passes/depth_mips.h"
#include "common/layout/passes/lighting_history.h"
#include "common/layout/passes/sector_gather.h"
#include "common/math/functions.h"

namespace twinlight {
namespace {

/// A few steps seldom land on an occluder's highest point. Over their number, this makes up for that on average.
constexpr float kCoverageMargin = 0.56f;

Uint2 halved(Uint2 size) { return {(size.x + 1) / 2, (size.y + 1) / 2}; }

}  // namespace

void plan_depth_mips(const Frame& frame, const GBuffer& gbuffer) {
    DepthMips pass{.depth = gbuffer.depth};
    Uint2 size = frame.size;
    for (uint level = 0; level < kDepthLevels; ++level) {
        size = halved(size);
        pass.levels[level] = frame.buffer<R32f>("depth_mip" + std::to_string(level + 1), size);
    }
    frame.builder.add(pass);
}

void plan_screen_light(const ScreenInputs& inputs, bool continues, Shade& shade) {
    const Frame& frame = inputs.frame;
    const Settings& settings = frame.settings;
    const Uint2 size = halved(frame.size);
    const bool indirect = settings.indirect_light && settings.temporal && inputs.previous_color.width > 0;
    const auto gathered = frame.buffer<Rgba16f>("gathered", size);
    const auto edges = frame.buffer<Rgba8>("gathered_edges", size);
    const float inverse_slices = 1 / to_real(settings.occlusion_slices);
    frame.builder.add(
        SectorGather{.depth = inputs.surfaces.gbuffer.depth,
                     .previous_color = indirect ? inputs.previous_color : Buffer<Rgba16f>(),
                     .gathered = gathered,
                     .edges = edges,
                     .view = frame.view,
                     .reprojection = inputs.reprojection,
                     .noise = inputs.noise(settings.temporal),
                     .radius = frame.studs(kOcclusionRadiusStuds),
                     .thickness = frame.studs(kOccluderThicknessStuds),
                     .least_visibility = settings.ambient_occlusion ? kLeastVisibility : 1,
                     .slices = settings.occlusion_slices,
                     .inverse_slices = inverse_slices,
                     .inverse_steps = 1 / to_real(settings.occlusion_steps),
                     .margin = kCoverageMargin / to_real(settings.occlusion_steps),
                     .slice_turn = circle_point(0.5f * inverse_slices),
                     .features = (settings.occlusion_steps << kGatherStepsShift) | (indirect ? kGatherIndirect : 0)});

    History<Rgba16f> light;
    History<R32Uint> state;
    if (settings.temporal) {
        light = frame.history<Rgba16f>("screen_light", size);
        state = frame.history<R32Uint>("screen_light_state", size);
    } else {
        light.current = frame.buffer<Rgba16f>("screen_light", size);
        state.current = frame.buffer<R32Uint>("screen_light_state", size);
    }
    frame.builder.add(LightingHistory{.depth = inputs.surfaces.gbuffer.depth,
                                      .gathered = gathered,
                                      .edges = edges,
                                      .previous_light = continues ? light.previous : Buffer<Rgba16f>(),
                                      .previous_state = continues ? state.previous : Buffer<R32Uint>(),
                                      .light = light.current,
                                      .state = state.current,
                                      .view = frame.view,
                                      .reprojection = inputs.reprojection,
                                      .inverse_stud = shade.inverse_stud});
    shade.screen_light = light.current;
    shade.screen_light_state = state.current;
    shade.features |= kShadeScreenLight;
}

}  // namespace twinlight

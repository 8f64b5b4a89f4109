#include "common/frame/picture.h"

#include <utility>

#include "common/frame/shadows.h"

namespace twinlight {

LitPicture PicturePlanner::plan(const Frame& frame, const World& world, const Lighting& lighting) {
    LitPicture lit{.surfaces = opaque.plan(frame, world), .lighting = lighting, .screen_space = &screen_space};
    lit.lighting.view = frame.view;
    lit.lighting.features |= lit.surfaces.lighting_features;
    lit.sun_share = plan_sun_visibility(frame, lit.surfaces.gbuffer, lit.lighting);
    const Lighting for_blending = std::exchange(lit.lighting, without_sun_shadows(lit.lighting));
    const auto shaded = screen_space.shade(frame, lit.surfaces, lit.lighting, lit.sun_share);
    const Blended blended = blending.plan(frame, world, lit.surfaces, for_blending, shaded);
    lit.color = blended.color;
    lit.coverage = blended.coverage;
    return lit;
}

}  // namespace twinlight

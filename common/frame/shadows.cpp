#include "common/frame/shadows.h"

namespace twinlight {

Buffer<R32f> ShadowPlanner::plan(const Frame& frame, const World& /*world*/, const GBuffer& /*gbuffer*/,
                                 const ShadowedLights& /*lights*/, Lighting& lighting) {
    const Sun& sun = frame.snapshot.sun;
    lighting.sun = {.towards = -sun.direction, .illuminance = sun.color * sun.intensity};
    if (sun.intensity > 0) lighting.features |= kLightingSun;
    return {};
}

}  // namespace twinlight

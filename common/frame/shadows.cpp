#include "common/frame/shadows.h"

namespace twinlight {

void ShadowPlanner::plan(const Frame& frame, const World& /*world*/, const ShadowedLights& /*lights*/,
                         Lighting& lighting) {
    const Sun& sun = frame.snapshot.sun;
    lighting.sun = {.towards = -sun.direction, .illuminance = sun.color * sun.intensity};
    if (sun.intensity > 0) lighting.features |= kLightingSun;
}

Buffer<R32f> plan_contact_shadows(const Frame& /*frame*/, const GBuffer& /*gbuffer*/, const Lighting& /*lighting*/) {
    return {};
}

}  // namespace twinlight

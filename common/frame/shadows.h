// Plans one view's sun and the shadow maps of the sun and of local lights.
#pragma once

#include "common/frame/local_lights.h"
#include "common/frame/opaque.h"

namespace twinlight {

class ShadowPlanner {
public:
    /// Fills `lighting.sun` and `lighting.local_shadows` and adds their feature bits. Returns the share of the sun that
    /// contact shadows let through at each pixel, or no buffer when they are off.
    Buffer<R32f> plan(const Frame& frame, const World& world, const GBuffer& gbuffer, const ShadowedLights& lights,
                      Lighting& lighting);
};

}  // namespace twinlight

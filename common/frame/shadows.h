// Plans one view's sun and the shadow maps of the sun and of local lights.
#pragma once

#include "common/frame/local_lights.h"
#include "common/frame/opaque.h"

namespace twinlight {

class ShadowPlanner {
public:
    /// Fills `lighting.sun` and `lighting.local_shadows` and adds their feature bits, for all pictures of a frame.
    void plan(const Frame& frame, const World& world, const ShadowedLights& lights, Lighting& lighting);
};

/// The share of the sun that contact shadows let through at each pixel of a picture, or no buffer when they are off.
Buffer<R32f> plan_contact_shadows(const Frame& frame, const GBuffer& gbuffer, const Lighting& lighting);

}  // namespace twinlight

// Plans one view's opaque shading with the screen-space light around it, and its temporal anti-aliasing.
#pragma once

#include "common/frame/opaque.h"
#include "common/layout/lighting.h"

namespace twinlight {

class ScreenSpacePlanner {
public:
    /// Returns the lit opaque picture. `sun_share` may be no buffer.
    Buffer<Rgba16f> shade(const Frame& frame, const OpaqueSurfaces& surfaces, const Lighting& lighting,
                          const Buffer<R32f>& sun_share);

    /// Returns the finished linear picture, given the one with every surface in it.
    Buffer<Rgba16f> resolve(const Frame& frame, const OpaqueSurfaces& surfaces, const Buffer<Rgba16f>& color);
};

/// How far temporal anti-aliasing moves the picture in a frame of that age, in pixels, each under a half.
Float2 temporal_jitter(uint age);

}  // namespace twinlight

// Plans one picture's opaque shading with the screen-space light around it, and its temporal anti-aliasing.
#pragma once

#include "common/frame/opaque.h"
#include "common/layout/passes/reflection_composite.h"
#include "common/layout/passes/shade.h"

namespace twinlight {

/// The effects that a frame runs: those that its settings ask for and its view allows.
struct ScreenEffects {
    bool light = false;  ///< Occlusion, indirect light or both.
    Reflections reflections = Reflections::kOff;
};

class ScreenSpacePlanner {
public:
    /// Returns the lit opaque picture. `sun_share` may be no buffer.
    Buffer<Rgba16f> shade(const Frame& frame, const OpaqueSurfaces& surfaces, const Lighting& lighting,
                          const Buffer<R32f>& sun_share);

    /// Shades this frame's picture once more, and writes one kTerm* of it to `light`.
    void isolate(const Frame& frame, uint term, const Buffer<Rgba16f>& light) const;

    /// Returns the finished linear picture, given the one with every surface in it. With `temporal` set, its alpha is
    /// the anti-aliased coverage of opaque surfaces.
    Buffer<Rgba16f> resolve(const Frame& frame, const OpaqueSurfaces& surfaces, const Buffer<Rgba16f>& color);

private:
    ScreenEffects effects_;
    bool has_lobe_history_ = false;
    Buffer<R32Uint> hilbert_;
    Buffer<Rgba16f> resolved_;  ///< The picture that the last frame ended with, if it was kept.
    Shade shade_{};
    ReflectionComposite composite_{};
};

/// How far temporal anti-aliasing moves the picture in a frame of that age, in pixels, each under a half.
Float2 temporal_jitter(uint age);

}  // namespace twinlight

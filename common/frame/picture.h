// One picture: an eye at one sample position, or a probe's face. Pictures of a frame share instances, lights and shadow
// maps, and each has its own histories.
#pragma once

#include "common/frame/blending.h"
#include "common/frame/screen_space.h"
#include "common/layout/picture.h"

namespace twinlight {

struct LitPicture {
    OpaqueSurfaces surfaces;
    Lighting lighting;  ///< For the opaque surfaces, whose sun shadows are in `sun_share`.
    Buffer<R32f> sun_share;
    Buffer<Rgba16f> color;  ///< With every surface in it, and no temporal anti-aliasing yet.
    Buffer<R32f> coverage;
    const ScreenSpacePlanner* screen_space = nullptr;

    Picture with(const Buffer<Rgba16f>& shown) const { return {shown, surfaces.gbuffer.depth, coverage}; }
};

struct PicturePlanner {
    OpaquePlanner opaque;
    ScreenSpacePlanner screen_space;
    BlendPlanner blending;

    /// `lighting` has everything but its view.
    LitPicture plan(const Frame& frame, const World& world, const Lighting& lighting);
};

}  // namespace twinlight

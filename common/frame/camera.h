// From a scene's camera to the views that passes use.
#pragma once

#include "common/layout/raster.h"
#include "common/layout/view.h"
#include "common/scene/scene.h"

namespace twinlight {

/// A camera fitted to a picture, in world space and double precision.
struct Lens {
    Double3 eye;
    Double3 right;
    Double3 up;
    Double3 forward;
    /// The picture's edges: view X and Y at depth 1, or in metres if it is orthographic.
    double left_edge = -1;
    double right_edge = 1;
    double bottom_edge = -1;
    double top_edge = 1;
    double near_depth = 0;
    bool orthographic = false;
    Uint2 size;
};

/// Throws InputError for a camera that stands on its target.
Lens make_lens(const Camera& camera, Uint2 size, float stud);

/// The multiple of 1,024 m nearest to the eye on each axis.
Double3 origin_near(const Double3& eye);

/// `exposure` is a factor, and `jitter` is in pixels.
View make_view(const Lens& lens, const Double3& origin, float stud, float exposure, Float2 jitter = {});

/// A perspective view has no far plane; an orthographic one sees depths from 0 to `far_depth`.
RasterView make_raster_view(const View& view, float far_depth);

/// A power of two beyond everything in `bounds`.
float far_depth_of(const Lens& lens, const Bounds& bounds);

}  // namespace twinlight

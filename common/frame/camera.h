// From a scene's camera to the views that passes use.
#pragma once

#include "common/frame/view_request.h"
#include "common/layout/raster.h"
#include "common/layout/view.h"

namespace twinlight {

/// An eye fitted to a picture.
struct Lens : Eye {
    Uint2 size;
    bool all_around = false;  ///< It stands for the six faces of a probe, so what lies behind it matters as much.
};

/// Throws InputError unless it is what Eye describes.
void check_eye(const Eye& eye);

Lens make_lens(const Eye& eye, Uint2 size, float stud);

/// Throws InputError for a camera that stands on its target.
Lens make_lens(const Camera& camera, Uint2 size, float stud);

/// Whether the picture through `after` has too little in common with the one before it for a history to help.
/// `last_step` is how far the eye had moved in the frame before, so that steady, fast flight is not a cut.
bool is_camera_cut(const Lens& before, const Lens& after, double last_step, float stud);

/// The multiple of 1,024 m nearest to the eye on each axis.
Double3 origin_near(const Double3& eye);

/// `exposure` is a factor, and `jitter` is in pixels.
View make_view(const Lens& lens, const Double3& origin, float stud, float exposure, Float2 jitter = {});

/// A perspective view has no far plane; an orthographic one sees depths from 0 to `far_depth`.
RasterView make_raster_view(const View& view, float far_depth);

/// A power of two beyond everything in `bounds`.
float far_depth_of(const Lens& lens, const Bounds& bounds);

}  // namespace twinlight

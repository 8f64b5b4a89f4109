// A camera as the passes see it. View space has X right, Y up and Z forward, so Z is the depth that buffers hold.
#pragma once

#include "common/layout/geometry.h"

BEGIN_LAYOUT

/// The depth of a pixel that shows no surface. No surface is this far, and its square does not overflow.
constexpr float kSkyDepth = 1e15f;

/// Pixel positions are continuous here: the centre of the top left pixel is (0.5, 0.5).
struct View {
    Float3 eye;  // Relative to the frame's origin, like every "world" position in a pass.
    float near_depth;
    Float3 right;
    float perspective;  // 1, or 0 for an orthographic view.
    Float3 up;
    float exposure;  // What radiance is multiplied by before it is stored in any colour buffer.
    Float3 forward;
    float stud;
    // pixel * slope_scale + slope_offset is view X and Y at depth 1 (at any depth, if orthographic). Includes jitter.
    Float2 slope_scale;
    Float2 slope_offset;
    // The inverse: slope * pixel_scale + pixel_offset is the pixel. Includes jitter.
    Float2 pixel_scale;
    Float2 pixel_offset;
    Float2 jitter;  // In pixels: how far the picture is moved. Subtract it from a projected pixel to remove it.
    Float2 size;
};

END_LAYOUT

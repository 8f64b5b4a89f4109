// What the screen-space passes share: the way back to the previous frame, and their noise.
#pragma once

#include "common/layout/view.h"

BEGIN_LAYOUT

/// Takes a point of this frame's view space to the previous frame by the camera's motion alone. The rows give its
/// pixel there, with that frame's jitter, times its depth; and that depth.
struct Reprojection {
    Float4 x_row;
    Float4 y_row;
    Float4 depth_row;
    Float2 jitter;  // The previous frame's.
    float gain;     // This frame's exposure over the previous one's.
};

constexpr uint kHilbertSide = 64u;

struct Noise {
    ReadR32Uint hilbert;  // Each texel's place along a Hilbert curve through a square of kHilbertSide.
    uint first_index;     // Where this frame starts in the low-discrepancy sequences.
};

/// A surface smoother than this reflects in the mirror direction alone.
constexpr float kMirrorRoughness = 0.1f;

END_LAYOUT

// Halves the depth buffer several times. A texel holds the farthest depth under it, which is what culling needs.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

constexpr uint kDepthLevels = 5u;
/// The texels each way of the first level that one texel of the last covers.
constexpr uint kDepthTileSide = 16u;

struct DepthMips {
    ReadR32f depth;
    WriteR32f levels[kDepthLevels];  // Each is half the size of the one before, rounded up.
};

END_LAYOUT

// Stretches a buffer over a rectangle of a debug picture, texel by nearest texel.
#pragma once

#include "common/layout/passes/tone_map.h"

BEGIN_LAYOUT

constexpr uint kPartColor = 0u;  // Its first three channels.
constexpr uint kPartFirst = 1u;  // One channel, as grey; of `ids`, as a colour for each number.
constexpr uint kPartLast = 2u;

struct ShowBuffer {
    // At most one of these four is a buffer.
    ReadR32f floats;
    ReadRg16f half_pairs;
    ReadRgba16f colors;
    ReadRg32Uint ids;
    UpdateRgba16f shown;
    Uint2 extent;
    Uint2 origin;
    Float2 texels_per_pixel;
    uint part;
    float missing;  // The grey that stands in for no buffer.
    uint displays;  // 1 to store the values as `mapping` displays them.
    DisplayMapping mapping;
};

END_LAYOUT

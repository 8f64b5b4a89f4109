// Ends the frame: the linear picture with coverage for alpha, and its tone-mapped sRGB version.
#pragma once

#include "common/layout/picture.h"

BEGIN_LAYOUT

constexpr uint kShowLight = 0u;    // Through the tone curve, as sRGB.
constexpr uint kShowColors = 1u;   // Scaled and offset, as sRGB.
constexpr uint kShowNumbers = 2u;  // Scaled and offset, as they are.

struct DisplayMapping {
    uint kind;
    Float3 scale;
    float offset;
};

struct ToneMap {
    Picture picture;
    ReadRgba32f sum;  // Instead of `picture`: the sum of several.
    WriteRgba16f output_color;
    WriteRgba8 display;
    DisplayMapping mapping;
    float inverse_count;
};

END_LAYOUT

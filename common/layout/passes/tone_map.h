// Ends the frame: the linear picture with coverage for alpha, and its tone-mapped sRGB version.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

struct ToneMap {
    ReadRgba16f color;
    ReadR32f depth;
    WriteRgba16f output_color;
    WriteRgba8 display;
};

END_LAYOUT

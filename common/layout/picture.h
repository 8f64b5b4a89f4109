// A finished picture and what says how much of each pixel its surfaces cover.
#pragma once

#include "common/layout/view.h"

BEGIN_LAYOUT

struct Picture {
    ReadRgba16f color;
    ReadR32f depth;     // Of the opaque surfaces.
    ReadR32f coverage;  // By the blended ones; no buffer when there are none.
};

END_LAYOUT

// Resamples one face of a probe into the texels of its octahedral map that look through that face.
#pragma once

#include "common/layout/ambient.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

struct ProbeFace {
    ReadRgba16f color;
    UpdateRgba16f source;
    Uint2 extent;  // Level 0 of one map.
    View view;
    uint first_row;
};

END_LAYOUT

// Resamples the sky's panorama into level 0 of an octahedral atlas.
#pragma once

#include "common/layout/ambient.h"

BEGIN_LAYOUT

struct SkyMap {
    ReadRgba16f panorama;
    UpdateRgba16f source;
    Uint2 extent;
    Atlas atlas;
    uint samples;  // Along each axis of a texel: enough to meet every texel of the panorama.
};

END_LAYOUT

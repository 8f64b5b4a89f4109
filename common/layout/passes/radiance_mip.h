// Makes one level of octahedral maps from the level before it, keeping the light's total over the sphere.
#pragma once

#include "common/layout/ambient.h"

BEGIN_LAYOUT

struct RadianceMip {
    UpdateRgba16f source;
    Uint2 extent;  // That level of every map, one below the other.
    Atlas atlas;
    uint level;
};

END_LAYOUT

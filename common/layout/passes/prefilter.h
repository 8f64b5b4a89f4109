// Convolves an octahedral atlas with the GGX lobe of one roughness level, by filtered importance sampling (Krivanek and
// Colbert 2008), taking the view along the normal.
#pragma once

#include "common/layout/ambient.h"

BEGIN_LAYOUT

struct Prefilter {
    ReadRgba16f source;
    UpdateRgba16f filtered;
    // The same for every texel. xyz: a direction around +Z, z also its weight. w: the source level.
    ReadRgba32f samples;
    Uint2 extent;
    Atlas source_atlas;
    Atlas atlas;
    uint level;
    uint first_column;  // Maps of the same size can lie side by side.
};

END_LAYOUT

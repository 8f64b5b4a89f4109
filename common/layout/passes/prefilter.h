// Convolves octahedral maps with the GGX lobe of every roughness level, by filtered importance sampling (Krivanek and
// Colbert 2008), taking the view along the normal.
#pragma once

#include "common/layout/ambient.h"

BEGIN_LAYOUT

struct Prefilter {
    ReadRgba16f source;
    WriteRgba16f filtered;  // Zero beside the smaller levels.
    // A row for each level, the same for every texel. xyz: a direction around +Z, z also its weight. w: the source
    // level.
    ReadRgba32f samples;
    uint sample_counts[kRoughnessLevels];
    Atlas source_atlas;
    Atlas atlas;
};

END_LAYOUT

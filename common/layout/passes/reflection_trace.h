// Traces a ray for each glossy pixel of the shaded picture.
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

/// On a GPU, a first dispatch finds the range of depths in each block of this side, which a group covers at two pixels
/// to a thread.
constexpr uint kTraceBlockStage = 1u;
constexpr uint kTraceBlockSide = 16u;

struct ReflectionTrace {
    ReadR32f depth;
    ReadRg32Uint normals;
    ReadRgba16f color;
    ReadRgba16Uint surface;
    ReadRgba16f fallback;
    WriteRgba16f traced;  // rgb: radiance at the hit, times exposure. a: confidence, 0 for a miss.
    View view;
    Noise noise;
    uint steps;
    uint refinements;
    float mirror_roughness;  // Smoother surfaces take the mirror direction.
};

END_LAYOUT

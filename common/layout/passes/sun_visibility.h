// Finds the share of the sun that reaches each pixel's opaque surface: the cascades, then contact shadows.
#pragma once

#include "common/layout/shadows.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

constexpr uint kSunSoft = 1u;
constexpr uint kSunContact = 2u;
constexpr uint kSunFromBehind = 4u;  // Some material lets light through, so surfaces that face away matter.

constexpr float kContactReachStuds = 0.5f;
constexpr float kContactThicknessStuds = 0.125f;
constexpr uint kContactSteps = 8u;
constexpr float kContactStepShare = 0.125f;

struct SunVisibility {
    ReadR32f depth;
    ReadRg32Uint normals;
    SunLight sun;
    WriteR32f visibility;  // 1 for the sky.
    View view;
    Float3 towards_in_view;
    float contact_reach;
    float contact_thickness;
    uint features;  // kSun*
};

END_LAYOUT

// Gathers each pixel's lobe from its own ray and its neighbours', and accumulates that over frames.
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

constexpr uint kMostLobeNeighbours = 12u;

struct SsrResolve {
    ReadR32f depth;
    ReadRg32Uint normals;
    ReadRg32Uint finish;
    ReadRgba16f rays;
    ReadR32f previous_depth;
    ReadRgba16f previous_color;
    ReadRgba16f previous_reflection;  // No buffer when there is no history.
    // rgb: radiance times exposure. a: the share of the lobe that the screen answered, times intensity and hand-over.
    WriteRgba16f reflection;
    View view;
    Reprojection reprojection;
    Noise noise;
    uint neighbours;
    Float2 disc[kMostLobeNeighbours];  // Where they lie in the unit disc.
    float intensity;
    float roughness_cutoff;
};

END_LAYOUT

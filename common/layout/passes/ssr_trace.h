// Draws a ray from each pixel's GGX lobe and marches it through this frame's depth, before anything is shaded.
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

struct SsrTrace {
    ReadR32f depth;
    ReadR32f previous_depth;
    ReadRg32Uint previous_normals;
    ReadRg32Uint previous_finish;
    // A hit: its pixel minus this one, log2(pdf), and confidence in (0, 1]. A miss: the octahedral direction in view
    // space, log2(pdf), and -1. No ray: zero. A mirror's ray has kMirrorMarker for log2(pdf).
    WriteRgba16f rays;
    View view;
    Reprojection reprojection;
    Noise noise;
    float steps;
    float refinements;
    float thickness;
    float inverse_thickness;
    float roughness_cutoff;
};

END_LAYOUT

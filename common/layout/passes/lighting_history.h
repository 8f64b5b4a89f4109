// Denoises the half-resolution gather and accumulates it over frames.
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

struct LightingHistory {
    ReadR32f depth;  // At full resolution.
    ReadRgba16f gathered;
    ReadRgba8 edges;
    ReadRgba16f previous_light;  // No buffer when there is no history.
    ReadR32Uint previous_state;
    WriteRgba16f light;
    WriteR32Uint state;  // Two halves: depth in studs, and the frames accumulated.
    View view;
    Reprojection reprojection;
    float inverse_stud;
};

END_LAYOUT

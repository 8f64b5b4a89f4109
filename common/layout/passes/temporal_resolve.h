// Temporal anti-aliasing: blends the jittered picture into its history.
#pragma once

#include "common/layout/view.h"

BEGIN_LAYOUT

constexpr uint kTemporalTileSide = 16u;

struct TemporalResolve {
    ReadRgba16f color;  // a: the reactive value.
    ReadR32f depth;
    ReadRgba16f motion;
    ReadRgba16f previous_resolved;  // No buffer when there is no history.
    ReadR32Uint previous_state;
    WriteRgba16f resolved;  // a: how much of the pixel opaque surfaces cover.
    WriteR32Uint state;     // Two halves: depth in studs, and the frames accumulated.
    float inverse_stud;
    float gain;  // This frame's exposure over the previous one's.
    float most_frames;
};

END_LAYOUT

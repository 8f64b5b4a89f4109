// Applies the math layer to pairs of operands. The start-up self-test runs it; no frame does.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

// Which functions to apply; common/math/probe.h says what the four results of each group are.
constexpr uint kProbeRounding = 0u;
constexpr uint kProbeConversions = 1u;
constexpr uint kProbeExponentials = 2u;
constexpr uint kProbeAngles = 3u;

struct Arithmetic {
    ReadRg32f operands;
    WriteRgba32Uint results;
    uint features;  // One of kProbe*.
};

END_LAYOUT

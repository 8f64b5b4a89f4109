// What the Vulkan runtime tells every shader, and what a shader can report back.
#pragma once

#include "common/math/language.h"

#ifdef __cplusplus
#include "common/math/plain.h"
#endif

BEGIN_LAYOUT

/// The push constants of a dispatch. Addresses are two words, low first.
struct Dispatch {
    Uint2 extent;
    Uint2 scratch;      // Memory private to the pass.
    Uint2 diagnostics;  // A Diagnostics record.
    uint pass_index;
};

constexpr uint kFaultNone = 0u;
constexpr uint kFaultLoopCut = 1u;  // The driver ended a loop early.

/// The first fault since the host last looked.
struct Diagnostics {
    uint fault;
    uint pass_index;
};

END_LAYOUT

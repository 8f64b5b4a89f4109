// How a shader reports that its results cannot be trusted.
#pragma once

#include "common/layout/dispatch.h"

layout(push_constant, scalar) uniform DispatchBlock { Dispatch dispatch; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer DiagnosticsBlock { Diagnostics record; };

layout(constant_id = 3) const bool kWatchLoops = false;

void report_fault(uint fault) {
    DiagnosticsBlock block = DiagnosticsBlock(dispatch.diagnostics);
    if (atomicCompSwap(block.record.fault, kFaultNone, fault) == kFaultNone) block.record.pass_index = dispatch.pass_index;
}

// lavapipe gives an invocation 65,535 loop iterations in all, after which every loop ends at its first. A last loop
// that should run three times shows whether that has happened. Its bound is not a constant, so it is not unrolled.
void check_that_loops_finished() {
    if (!kWatchLoops) return;
    const uint start = 7u + (dispatch.pass_index >> 31);
    uint remaining = start;
    do {
        remaining >>= 1;
    } while (remaining > (start >> 8));
    if (remaining != 0u) report_fault(kFaultLoopCut);
}

// Every buffer access goes through this.
uint checked_index(uvec2 address, uint index, uint count) { return index; }

// TRACE(value) names an intermediate value, for comparison with the same trace point in the reference.
#define TRACE(value)

// The entry points of shaders. Each declares `pass`, the parameter struct, and calls a `run` that the shader defines.
// Files of lib/ that use members of `pass` are included after it.
#pragma once

#include "common/layout/buffer.h"

// The pass's `features` member, as a constant: each value that it takes gets a pipeline of its own.
layout(constant_id = 1) const uint kFeatures = 0u;
// Which of its dispatches this is, for a pass that gpu/passes/ records in several.
layout(constant_id = 2) const uint kStage = 0u;

#define PASS_PARAMETERS(Type) \
    layout(set = 0, binding = 0, scalar) uniform PassBlock { Type parameters[1]; };

// The index is always 0. lavapipe 22.3 compiles a shader again for every dispatch, and keeps the memory, if it can see
// which parameters decide its branches.
#define pass parameters[kWatchLoops ? dispatch.pass_index >> 31 : 0u]

// One-dimensional work is laid out in rows, since a dispatch may be only 65,535 groups wide.
uint group_index() { return gl_WorkGroupID.y * gl_NumWorkGroups.x + gl_WorkGroupID.x; }

// run(ivec2 pixel), for every pixel of the pass's extent.
#define PIXEL_PASS(Type)                                                              \
    layout(local_size_x = 8, local_size_y = 16) in;                                   \
    PASS_PARAMETERS(Type)                                                             \
    void run(ivec2 pixel);                                                            \
    void main() {                                                                     \
        if (any(greaterThanEqual(gl_GlobalInvocationID.xy, dispatch.extent))) return; \
        TRACE_ITEM(ivec2(gl_GlobalInvocationID.xy));                                  \
        run(ivec2(gl_GlobalInvocationID.xy));                                         \
        report_faults();                                                              \
    }

// run(uint item), for every element of the pass's extent.
#define ITEM_PASS(Type)                                                  \
    layout(local_size_x = 64) in;                                        \
    PASS_PARAMETERS(Type)                                                \
    void run(uint item);                                                 \
    void main() {                                                        \
        const uint item = group_index() * 64u + gl_LocalInvocationIndex; \
        if (item >= dispatch.extent.x * dispatch.extent.y) return;       \
        TRACE_ITEM(item);                                                \
        run(item);                                                       \
        report_faults();                                                 \
    }

// run(uint group, uint thread), for threads that work together. gpu/passes/ says how many groups there are, and the
// shader must ignore any beyond those it has work for. Its TRACE points are silent until it calls TRACE_ITEM.
#define GROUP_PASS(Type, threads)                    \
    layout(local_size_x = threads) in;               \
    PASS_PARAMETERS(Type)                            \
    void run(uint group, uint thread);               \
    void main() {                                    \
        run(group_index(), gl_LocalInvocationIndex); \
        report_faults();                             \
    }

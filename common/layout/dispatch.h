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
    Uint2 diagnostics;  // A Diagnostics record, followed by kMostTraceRecords of TraceRecord.
    uint pass_index;
};

constexpr uint kFaultNone = 0u;
constexpr uint kFaultLoopCut = 1u;  // The driver ended a loop early.
// The rest come from checked shaders only.
constexpr uint kFaultRunaway = 2u;
constexpr uint kFaultOutOfRange = 3u;
constexpr uint kFaultNotFinite = 4u;

/// A checked shader gives up on a pixel or item after this many loop iterations.
constexpr uint kMostIterations = 16777216u;
constexpr uint kMostTraceRecords = 65536u;

/// Sites are the TRACE points and loops of a shader, which its compiler numbers from 1.
struct Diagnostics {
    uint fault;  // The first since the host last looked.
    uint pass_index;
    Uint2 address;  // Of the buffer that was misused.
    uint index;
    uint site;  // The loop at fault, or the last site before the fault.
    Uint2 traced_pixel;
    uint traced_item;  // The same place, counted row by row.
    uint trace_count;
    Uint2 sought_address;  // A traced shader that touches this texel says in `writer` what it was working on:
    uint sought_index;
    Uint2 writer;  // a pixel, or an item and kNoWriter.
};

constexpr uint kNoWriter = 0xffffffffu;

constexpr uint kTracedFloat = 0u;
constexpr uint kTracedInt = 1u;
constexpr uint kTracedUint = 2u;
constexpr uint kTracedBool = 3u;

struct TraceRecord {
    uint site;
    uint kind;
    uint count;
    Uint4 bits;
};

END_LAYOUT

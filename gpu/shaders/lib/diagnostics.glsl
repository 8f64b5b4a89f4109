// How a shader reports that its results cannot be trusted, and the values at its TRACE points.
//
// All of this hangs on specialisation constants, so a driver removes it from the pipelines that frames normally use.
#pragma once

#include "common/layout/dispatch.h"

layout(push_constant, scalar) uniform DispatchBlock { Dispatch dispatch; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer DiagnosticsBlock {
    Diagnostics record;
    TraceRecord trace[];
};

layout(constant_id = 3) const bool kWatchLoops = false;
layout(constant_id = 4) const bool kChecked = false;
layout(constant_id = 5) const bool kTracing = false;

// What this invocation has seen. It reports once, when it ends.
uint seen_fault = kFaultNone;
uvec4 seen_detail = uvec4(0u);  // Address, index and site.
uint last_site = 0u;
uint busy_loop = 0u;
uint loop_iterations = 0u;
bool is_traced = false;
bool is_hushed = false;
uvec3 sought = uvec3(0u);  // Address and index.
uvec2 working_on = uvec2(kNoWriter);
uvec2 writer = uvec2(kNoWriter);

void note_fault(bool happened, uint fault, uvec2 address, uint index) {
    const bool first = happened && seen_fault == kFaultNone;
    seen_fault = first ? fault : seen_fault;
    seen_detail = first ? uvec4(address, index, last_site) : seen_detail;
}

// Every buffer access goes through this. Buffers are padded, so the place after the last is safe to touch.
uint checked_index(uvec2 address, uint index, uint count) {
    if (kChecked) note_fault(index >= count, kFaultOutOfRange, address, index);
    if (kTracing) writer = uvec3(address, index) == sought ? working_on : writer;
    return kChecked ? min(index, count) : index;
}

// Stores clamp, which turns a NaN into whatever the device likes; this sees the value before that.
void check_finite(uvec2 address, uint index, vec4 value) {
    const uvec4 exponent = uvec4(0x7f800000u);
    note_fault(any(equal(floatBitsToUint(value) & exponent, exponent)), kFaultNotFinite, address, index);
}
void check_finite(uvec2 address, uint index, vec2 value) { check_finite(address, index, value.xyxy); }
void check_finite(uvec2 address, uint index, float value) { check_finite(address, index, vec4(value)); }
void check_finite(uvec2 address, uint index, uint value) {}
void check_finite(uvec2 address, uint index, uvec2 value) {}
void check_finite(uvec2 address, uint index, uvec4 value) {}

// The shader compiler starts the body of every loop with `if (runs_away(site)) break;`.
bool runs_away(uint site) {
    if (kChecked) {
        last_site = site;
        loop_iterations += 1u;
        busy_loop = (loop_iterations & 1023u) == 0u ? site : busy_loop;
        note_fault(loop_iterations > kMostIterations, kFaultRunaway, uvec2(0u), 0u);
    }
    return kChecked && loop_iterations > kMostIterations;
}

// lavapipe gives an invocation 65,535 loop iterations in all, after which every loop ends at its first. A last loop
// that should run three times shows whether that has happened. Its bound is not a constant, so it is not unrolled.
void check_that_loops_finished() {
    const uint start = 7u + (dispatch.pass_index >> 31);
    uint remaining = start;
    do {
        remaining >>= 1;
    } while (remaining > (start >> 8));
    last_site = busy_loop;
    note_fault(remaining != 0u, kFaultLoopCut, uvec2(0u), 0u);
}

void report_faults() {
    if (kWatchLoops) check_that_loops_finished();
    if (kTracing && writer.x != kNoWriter) DiagnosticsBlock(dispatch.diagnostics).record.writer = writer;
    if (seen_fault == kFaultNone) return;
    DiagnosticsBlock block = DiagnosticsBlock(dispatch.diagnostics);
    if (atomicCompSwap(block.record.fault, kFaultNone, seen_fault) != kFaultNone) return;
    block.record.pass_index = dispatch.pass_index;
    block.record.address = seen_detail.xy;
    block.record.index = seen_detail.z;
    block.record.site = seen_detail.w;
}

void start_item(uvec2 place) {
    DiagnosticsBlock block = DiagnosticsBlock(dispatch.diagnostics);
    is_traced = place == block.record.traced_pixel || place == uvec2(block.record.traced_item, kNoWriter);
    sought = uvec3(block.record.sought_address, block.record.sought_index);
    working_on = place;
}

// TRACE_ITEM(pixel or item) says what the TRACE points after it are about. PIXEL_PASS and ITEM_PASS do that themselves.
void TRACE_ITEM(ivec2 pixel) {
    if (kTracing) start_item(uvec2(pixel));
}
void TRACE_ITEM(uint item) {
    if (kTracing) start_item(uvec2(item, kNoWriter));
}

// For a statement that another stage of the pass repeats, whose TRACE points the reference passes once.
#define UNTRACED(statement) \
    is_hushed = true;       \
    statement;              \
    is_hushed = false

void trace_words(uint site, uint kind, uint count, uvec4 bits) {
    if (kChecked) last_site = site;
    if (kTracing && is_traced && !is_hushed) {
        DiagnosticsBlock block = DiagnosticsBlock(dispatch.diagnostics);
        const uint slot = atomicAdd(block.record.trace_count, 1u);
        if (slot < kMostTraceRecords) block.trace[slot] = TraceRecord(site, kind, count, bits);
    }
}

#define TRACEABLE(Scalar, Two, Three, Four, kind, bits_of)                                   \
    void trace_point(uint site, Scalar v) { trace_words(site, kind, 1u, bits_of(Four(v))); } \
    void trace_point(uint site, Two v) { trace_words(site, kind, 2u, bits_of(v.xyyy)); }     \
    void trace_point(uint site, Three v) { trace_words(site, kind, 3u, bits_of(v.xyzz)); }   \
    void trace_point(uint site, Four v) { trace_words(site, kind, 4u, bits_of(v)); }
TRACEABLE(float, vec2, vec3, vec4, kTracedFloat, floatBitsToUint)
TRACEABLE(int, ivec2, ivec3, ivec4, kTracedInt, uvec4)
TRACEABLE(uint, uvec2, uvec3, uvec4, kTracedUint, uvec4)
TRACEABLE(bool, bvec2, bvec3, bvec4, kTracedBool, uvec4)
void trace_point(uint site, uint64_t v) { trace_point(site, unpackUint2x32(v)); }
void trace_point(uint site, int64_t v) { trace_point(site, uint64_t(v)); }

// TRACE(value) names an intermediate value, for comparison with the same trace point in the reference. The shader
// compiler turns it into trace_point(site, value), and keeps the text, file and line of each site with the SPIR-V.

// The results of the `arithmetic` pass for one pair of operands.
#pragma once

#include "common/layout/passes/arithmetic.h"
#include "common/math/functions.h"
#include "common/math/packing.h"

BEGIN_FORMULAS

FORMULA Uvec4 probe_arithmetic(uint group, Real a, Real b) {
    if (group == kProbeRounding) {
        // The last result changes if a driver fuses the product or reorders the sums.
        return pack_float4(Vec4(divide(a, b), reciprocal(b), root(b), (a * b + a + 1.0f) + 0.1f));
    }
    if (group == kProbeConversions) {
        const Uint halves = pack_half2(Vec2(a, b));
        const Vec2 rounded = unpack_half2(halves);
        const Real whole = to_real(to_int(clamp(a, -1e9f, 1e9f))) + to_real(as_uint(b) >> 1);
        return Uvec4(halves, pack_float(rounded.x - rounded.y), pack_float(floor(a) + round_even(b)),
                     pack_float(whole));
    }
    if (group == kProbeExponentials)
        return pack_float4(Vec4(power_of_two(a), log_two(b), coarse_log_two(b), power(b, a)));
    return pack_float4(Vec4(cosine(a), sine(a), arc_cosine(b), arc_tangent(a, b)));
}

END_FORMULAS

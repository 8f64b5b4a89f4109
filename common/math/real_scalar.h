// The primitive operations on plain numbers. Include real.h instead.
#pragma once

#include <bit>

#include "common/math/plain.h"

BEGIN_FORMULAS

FORMULA uint as_uint(float x) { return std::bit_cast<uint>(x); }
FORMULA float as_real(uint bits) { return std::bit_cast<float>(bits); }
FORMULA float to_real(int x) { return static_cast<float>(x); }
FORMULA float to_real(uint below_2_31) { return static_cast<float>(static_cast<int>(below_2_31)); }
FORMULA int to_int(float x) { return static_cast<int>(x); }
FORMULA uint to_uint(float below_2_31) { return static_cast<uint>(static_cast<int>(below_2_31)); }

FORMULA float select(bool mask, float a, float b) { return mask ? a : b; }
FORMULA int select(bool mask, int a, int b) { return mask ? a : b; }
FORMULA uint select(bool mask, uint a, uint b) { return mask ? a : b; }
FORMULA float min(float a, float b) { return a < b ? a : b; }
FORMULA int min(int a, int b) { return a < b ? a : b; }
FORMULA uint min(uint a, uint b) { return a < b ? a : b; }
FORMULA float max(float a, float b) { return a > b ? a : b; }
FORMULA int max(int a, int b) { return a > b ? a : b; }
FORMULA uint max(uint a, uint b) { return a > b ? a : b; }
FORMULA float abs(float x) { return __builtin_fabsf(x); }
FORMULA int abs(int x) { return x < 0 ? -x : x; }
FORMULA float floor(float x) { return __builtin_floorf(x); }
FORMULA float round_even(float x) { return __builtin_rintf(x); }
FORMULA uint count_bits(uint x) { return static_cast<uint>(std::popcount(x)); }

FORMULA float divide(float a, float b) { return a / b; }
FORMULA float reciprocal(float x) { return 1.0f / x; }
FORMULA float root_of_normal(float x) { return __builtin_sqrtf(x); }
FORMULA float root(float x) { return x < kSmallestRadicand ? 0.0f : root_of_normal(x); }

/// Rounds to nearest even. |x| must be at most 65504.
FORMULA uint half_bits(float x) {
    const uint sign = (as_uint(x) >> 16) & 0x8000u;
    const uint bits = as_uint(x) & 0x7fffffffu;
    // Below 2^-14 a half counts units of 2^-24, which is the last place of a float in [0.5, 1).
    if (bits < 0x38800000u) return sign | (as_uint(as_real(bits) + 0.5f) - 0x3f000000u);
    return sign | ((bits - 0x38000000u + 0xfffu + ((bits >> 13) & 1u)) >> 13);
}

FORMULA float half_value(uint bits) {
    const uint magnitude = bits & 0x7fffu;
    const uint rebias = magnitude >= 0x7c00u ? 0x70000000u : 0x38000000u;
    const float value = magnitude < 0x400u ? to_real(magnitude) * 0x1p-24f : as_real((magnitude << 13) + rebias);
    return as_real(as_uint(value) | ((bits & 0x8000u) << 16));
}

FORMULA uint round_to_halves(float low, float high) { return half_bits(low) | (half_bits(high) << 16); }
FORMULA Float2 unpack_half2(uint bits) { return {half_value(bits), half_value(bits >> 16)}; }

// Votes and lane access, so that the reference's control flow reads the same at every width.
FORMULA bool any(bool mask) { return mask; }
FORMULA bool all(bool mask) { return mask; }
FORMULA uint lane_bits(bool mask) { return mask ? 1u : 0u; }
FORMULA float lane(float x, int /*index*/) { return x; }
FORMULA int lane(int x, int /*index*/) { return x; }
FORMULA uint lane(uint x, int /*index*/) { return x; }

END_FORMULAS

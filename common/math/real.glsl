// The primitive operations in a shader. Include real.h instead.
// This is the only file in which the shader compiler accepts `/`, `sqrt`, `inversesqrt` and `fma` on floats.
#pragma once

// How this device reaches correctly rounded quotients and roots. The start-up self-test chooses.
const uint kRoundNatively = 0u;
const uint kRoundByResiduals = 1u;
const uint kRoundByIntegers = 2u;
layout(constant_id = 0) const uint kRounding = kRoundNatively;

#define as_uint floatBitsToUint
#define as_real uintBitsToFloat
#define round_even roundEven
#define unpack_half2 unpackHalf2x16
#define select(mask, a, b) select_value(mask, a, b)

float to_real(int x) { return float(x); }
float to_real(uint below_2_31) { return float(int(below_2_31)); }
int to_int(float x) { return int(x); }
uint to_uint(float below_2_31) { return uint(int(below_2_31)); }
uint count_bits(uint x) { return uint(bitCount(x)); }
uint round_to_halves(float low, float high) { return packHalf2x16(vec2(low, high)); }

float select_value(bool mask, float a, float b) { return mask ? a : b; }
int select_value(bool mask, int a, int b) { return mask ? a : b; }
uint select_value(bool mask, uint a, uint b) { return mask ? a : b; }
vec2 select_value(bool mask, vec2 a, vec2 b) { return mask ? a : b; }
vec3 select_value(bool mask, vec3 a, vec3 b) { return mask ? a : b; }
vec4 select_value(bool mask, vec4 a, vec4 b) { return mask ? a : b; }
ivec2 select_value(bool mask, ivec2 a, ivec2 b) { return mask ? a : b; }

uint significand(float x) { return (as_uint(x) & 0x7fffffu) | 0x800000u; }
int biased_exponent(float x) { return int((as_uint(x) >> 23) & 0xffu); }

// The significand's leading bit carries into the exponent field, and so does a round up to 2^24.
float assemble(int exponent, uint rounded) { return as_real((uint(exponent - 1) << 23) + rounded); }

float divide_by_integers(float a, float b) {
    const uint below = significand(a) < significand(b) ? 1u : 0u;
    const int exponent = biased_exponent(a) - biased_exponent(b) + 127 - int(below);
    // One extra bit decides the rounding, since a quotient never lies exactly halfway.
    const uint doubled = uint((uint64_t(significand(a)) << (24u + below)) / uint64_t(significand(b)));
    const float magnitude = biased_exponent(a) == 0 || exponent < 1 ? 0.0f : assemble(exponent, (doubled + 1u) >> 1);
    return as_real(as_uint(magnitude) | ((as_uint(a) ^ as_uint(b)) & 0x80000000u));
}

float root_by_integers(float x) {
    const int exponent = biased_exponent(x) - 127;
    const uint odd = uint(exponent & 1);
    const uint64_t square = uint64_t(significand(x)) << (23u + odd);
    // One integer Newton step from the device's estimate lands on the floor of the root, or one above it.
    uint64_t side = uint64_t(uint(sqrt(float(significand(x) << odd) * 8388608.0f)));
    side = (side + square / side) >> 1;
    if (side * side > square) side -= 1ul;
    if (square - side * side > side) side += 1ul;
    return assemble((exponent >> 1) + 127, uint(side));
}

float divide(float a, float b) {
    if (kRounding == kRoundNatively) return a / b;
    if (kRounding == kRoundByIntegers) return divide_by_integers(a, b);
    float inverse_b = 1.0f / b;
    inverse_b = fma(inverse_b, fma(-b, inverse_b, 1.0f), inverse_b);
    const float quotient = a * inverse_b;
    return fma(inverse_b, fma(-b, quotient, a), quotient);
}

float reciprocal(float x) {
    if (kRounding == kRoundNatively) return 1.0f / x;
    if (kRounding == kRoundByIntegers) return divide_by_integers(1.0f, x);
    const float estimate = 1.0f / x;
    return fma(estimate, fma(-x, estimate, 1.0f), estimate);
}

float root_of_normal(float x) {
    if (kRounding == kRoundNatively) return sqrt(x);
    if (kRounding == kRoundByIntegers) return root_by_integers(max(x, kSmallestRadicand));
    const float inverse_side = inversesqrt(x);
    const float side = x * inverse_side;
    return fma(inverse_side * 0.5f, fma(-side, side, x), side);
}

float root(float x) { return select(x < kSmallestRadicand, 0.0f, root_of_normal(x)); }

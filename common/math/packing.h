// Values to stored bits and back. Every packer clamps first and stores one kind of zero.
#pragma once

#include "common/math/vector.h"

BEGIN_FORMULAS

constexpr float kLargestHalf = 65504.0f;

/// Zero of either sign and subnormal numbers become +0.
FORMULA Uint pack_float(Real x) { return select((as_uint(x) & 0x7f800000u) == 0u, 0u, as_uint(x)); }
FORMULA Uvec2 pack_float2(In(Vec2) v) { return Uvec2(pack_float(v.x), pack_float(v.y)); }
FORMULA Vec2 unpack_float2(In(Uvec2) bits) { return Vec2(as_real(bits.x), as_real(bits.y)); }
FORMULA Uvec4 pack_float4(In(Vec4) v) {
    return Uvec4(pack_float(v.x), pack_float(v.y), pack_float(v.z), pack_float(v.w));
}
FORMULA Vec4 unpack_float4(In(Uvec4) bits) {
    return Vec4(as_real(bits.x), as_real(bits.y), as_real(bits.z), as_real(bits.w));
}

FORMULA Uint pack_half2(In(Vec2) v) {
    const Uint bits = round_to_halves(clamp(v.x, -kLargestHalf, kLargestHalf), clamp(v.y, -kLargestHalf, kLargestHalf));
    // Adding 0x7fff carries into the sign's place exactly when a half has a magnitude.
    return bits & (((bits & 0x7fff7fffu) + 0x7fff7fffu) | 0x7fff7fffu);
}
FORMULA Uvec2 pack_half4(In(Vec4) v) { return Uvec2(pack_half2(xy(v)), pack_half2(zw(v))); }
FORMULA Vec4 unpack_half4(In(Uvec2) bits) { return Vec4(unpack_half2(bits.x), unpack_half2(bits.y)); }

/// A value in 0..1 as a whole number in 0..steps.
FORMULA Uint quantise(Real x, float steps) { return to_uint(saturate(x) * steps + 0.5f); }

/// A whole number below 2^23 as a Real, without the conversion unit, which is slow on GPUs.
FORMULA Real small_to_real(Uint x) { return as_real(x | 0x4b000000u) - 8388608.0f; }

/// The four bytes of a word as 0..255. The second byte is converted where it lies, in a float whose last place is 2^-8.
FORMULA Vec4 bytes_of(Uint bits) {
    const Uint upper = bits >> 16;
    return Vec4(small_to_real(bits & 0xffu), as_real((bits & 0xff00u) | 0x47000000u) - 32768.0f,
                small_to_real(upper & 0xffu), as_real((upper & 0xff00u) | 0x47000000u) - 32768.0f);
}

// The floats nearest to 1/255 and 1/65535; the largest code times either rounds to exactly 1.
constexpr float kUnorm8Step = 0.00392156886f;
constexpr float kUnorm16Step = 1.52590219e-5f;

FORMULA Uint pack_unorm8x4(In(Vec4) v) {
    return quantise(v.x, 255.0f) | (quantise(v.y, 255.0f) << 8) | (quantise(v.z, 255.0f) << 16) |
           (quantise(v.w, 255.0f) << 24);
}
FORMULA Vec4 unpack_unorm8x4(Uint bits) { return bytes_of(bits) * kUnorm8Step; }
FORMULA Uint pack_unorm16x2(In(Vec2) v) { return quantise(v.x, 65535.0f) | (quantise(v.y, 65535.0f) << 16); }
FORMULA Vec2 unpack_unorm16x2(Uint bits) {
    return Vec2(small_to_real(bits & 0xffffu), small_to_real(bits >> 16)) * kUnorm16Step;
}
FORMULA Uvec2 pack_uint16x4(In(Uvec4) v) { return Uvec2(v.x | (v.y << 16), v.z | (v.w << 16)); }
FORMULA Uvec4 unpack_uint16x4(In(Uvec2) bits) {
    return Uvec4(bits.x & 0xffffu, bits.x >> 16, bits.y & 0xffffu, bits.y >> 16);
}

/// A direction of any length as a point of the square -1..1, with +Y at the centre and -Y at the corners.
FORMULA Vec2 to_octahedral(In(Vec3) direction) {
    const Real scale = reciprocal(abs(direction.x) + abs(direction.y) + abs(direction.z) + 1e-18f);
    const Vec2 p = Vec2(direction.x, direction.z) * scale;
    const Vec2 folded = Vec2((1.0f - abs(p.y)) * sign_of(p.x), (1.0f - abs(p.x)) * sign_of(p.y));
    return select(direction.y < 0.0f, folded, p);
}

/// The point of the octahedron |x| + |y| + |z| = 1; `unit` of it is the direction.
FORMULA Vec3 on_octahedron(In(Vec2) p) {
    const Real y = 1.0f - abs(p.x) - abs(p.y);
    const Real fold = max(-y, 0.0f);
    return Vec3(p.x - fold * sign_of(p.x), y, p.y - fold * sign_of(p.y));
}

FORMULA Vec3 from_octahedral(In(Vec2) p) { return unit(on_octahedron(p)); }

/// 16 bits an axis, of which the codes 0..65532 are used: the axes come back exactly, and bit 0 can be dropped or
/// borrowed without moving them.
FORMULA Uint pack_direction(In(Vec3) direction) {
    const Vec2 p = to_octahedral(direction) * 0.5f + 0.5f;
    return quantise(p.x, 65532.0f) | (quantise(p.y, 65532.0f) << 16);
}

/// Not normalised, for callers that interpolate or transform it first. Its length is between 0.57 and 1.
FORMULA Vec3 unpack_loose_direction(Uint bits) {
    const Vec2 codes = Vec2(small_to_real(bits & 0xffffu), small_to_real(bits >> 16));
    return on_octahedron((codes - 32766.0f) * 3.05194408e-5f);
}

FORMULA Vec3 unpack_direction(Uint bits) { return unit(unpack_loose_direction(bits)); }

/// Bit 0 is set when the bitangent is -cross(normal, tangent).
FORMULA Uint pack_tangent(In(Vec3) tangent, Real handedness) {
    return (pack_direction(tangent) & 0xfffffffeu) | select(handedness < 0.0f, 1u, 0u);
}

END_FORMULAS

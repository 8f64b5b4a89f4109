// Real, Int, Uint and Mask with their primitive operations. Each of the three files below provides the same names
// with the same results; docs/exactness.md gives the ranges in which that holds.
#pragma once

#include "common/math/language.h"

BEGIN_LAYOUT
/// `root` of anything smaller is 0, so that no device has to take the root of a subnormal number.
constexpr float kSmallestRadicand = 1e-30f;
END_LAYOUT

#if !defined(__cplusplus)
#include "common/math/real.glsl"
#elif defined(TWINLIGHT_SIMD)
#include "common/math/real_simd.h"
#else
#include "common/math/real_scalar.h"
#endif

#ifdef __cplusplus
BEGIN_FORMULAS
#ifndef TWINLIGHT_SIMD
constexpr int kLanes = 1;
using Real = float;
using Int = int;
using Uint = uint;
using Mask = bool;
#endif
using Vec2 = Vector2<Real>;
using Vec3 = Vector3<Real>;
using Vec4 = Vector4<Real>;
using Ivec2 = Vector2<Int>;
using Uvec2 = Vector2<Uint>;
using Uvec4 = Vector4<Uint>;

// GLSL has these for vectors already.
#define TWINLIGHT_COMPONENTWISE(name, parameters, arguments)                                                 \
    FORMULA Vec2 name parameters(Vec2) { return {name arguments(x), name arguments(y)}; }                    \
    FORMULA Vec3 name parameters(Vec3) { return {name arguments(x), name arguments(y), name arguments(z)}; } \
    FORMULA Vec4 name parameters(Vec4) {                                                                     \
        return {name arguments(x), name arguments(y), name arguments(z), name arguments(w)};                 \
    }
#define TWINLIGHT_UNARY(Vec) (const Vec& a)
#define TWINLIGHT_BINARY(Vec) (const Vec& a, const Vec& b)
#define TWINLIGHT_CHOICE(Vec) (Mask mask, const Vec& a, const Vec& b)
#define TWINLIGHT_A(c) (a.c)
#define TWINLIGHT_A_B(c) (a.c, b.c)
#define TWINLIGHT_MASK_A_B(c) (mask, a.c, b.c)
TWINLIGHT_COMPONENTWISE(abs, TWINLIGHT_UNARY, TWINLIGHT_A)
TWINLIGHT_COMPONENTWISE(floor, TWINLIGHT_UNARY, TWINLIGHT_A)
TWINLIGHT_COMPONENTWISE(min, TWINLIGHT_BINARY, TWINLIGHT_A_B)
TWINLIGHT_COMPONENTWISE(max, TWINLIGHT_BINARY, TWINLIGHT_A_B)
TWINLIGHT_COMPONENTWISE(select, TWINLIGHT_CHOICE, TWINLIGHT_MASK_A_B)
FORMULA Ivec2 min(const Ivec2& a, const Ivec2& b) { return {min(a.x, b.x), min(a.y, b.y)}; }
FORMULA Ivec2 max(const Ivec2& a, const Ivec2& b) { return {max(a.x, b.x), max(a.y, b.y)}; }
FORMULA Ivec2 select(Mask mask, const Ivec2& a, const Ivec2& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y)};
}
FORMULA Real clamp(Real x, Real low, Real high) { return min(max(x, low), high); }
FORMULA Int clamp(Int x, Int low, Int high) { return min(max(x, low), high); }
FORMULA Vec2 clamp(const Vec2& x, const Vec2& low, const Vec2& high) { return min(max(x, low), high); }
FORMULA Vec3 clamp(const Vec3& x, const Vec3& low, const Vec3& high) { return min(max(x, low), high); }
FORMULA Vec4 clamp(const Vec4& x, const Vec4& low, const Vec4& high) { return min(max(x, low), high); }
FORMULA Ivec2 clamp(const Ivec2& x, const Ivec2& low, const Ivec2& high) { return min(max(x, low), high); }
END_FORMULAS
#endif

// Vector algebra with a fixed order of operations. The names differ from GLSL's built-ins, whose rounding varies.
#pragma once

#include "common/math/real.h"

BEGIN_FORMULAS

/// Added to squared lengths before dividing by them, so that a zero vector stays zero.
constexpr float kTinySquare = 1e-24f;

FORMULA Vec2 xy(In(Vec3) v) { return Vec2(v.x, v.y); }
FORMULA Vec2 xy(In(Vec4) v) { return Vec2(v.x, v.y); }
FORMULA Vec2 zw(In(Vec4) v) { return Vec2(v.z, v.w); }
FORMULA Vec3 xyz(In(Vec4) v) { return Vec3(v.x, v.y, v.z); }
FORMULA Vec2 to_real(In(Ivec2) v) { return Vec2(to_real(v.x), to_real(v.y)); }
FORMULA Ivec2 to_int(In(Vec2) v) { return Ivec2(to_int(v.x), to_int(v.y)); }

FORMULA Real square(Real x) { return x * x; }
FORMULA Real saturate(Real x) { return clamp(x, 0.0f, 1.0f); }
FORMULA Vec3 saturate(In(Vec3) v) { return clamp(v, Vec3(0.0f), Vec3(1.0f)); }
FORMULA Real fraction(Real x) { return x - floor(x); }
/// +1 for zero of either sign.
FORMULA Real sign_of(Real x) { return select(x < 0.0f, -1.0f, 1.0f); }
FORMULA Real inverse_root(Real x) { return reciprocal(root_of_normal(x)); }

FORMULA Real lerp(Real a, Real b, Real t) { return a + (b - a) * t; }
FORMULA Vec2 lerp(In(Vec2) a, In(Vec2) b, Real t) { return a + (b - a) * t; }
FORMULA Vec3 lerp(In(Vec3) a, In(Vec3) b, Real t) { return a + (b - a) * t; }
FORMULA Vec4 lerp(In(Vec4) a, In(Vec4) b, Real t) { return a + (b - a) * t; }

/// The cubic ease of a value already in 0..1.
FORMULA Real ease(Real t) { return t * t * (3.0f - 2.0f * t); }

FORMULA Real dot2(In(Vec2) a, In(Vec2) b) { return a.x * b.x + a.y * b.y; }
FORMULA Real dot3(In(Vec3) a, In(Vec3) b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
FORMULA Real cross2(In(Vec2) a, In(Vec2) b) { return a.x * b.y - a.y * b.x; }
FORMULA Vec3 cross3(In(Vec3) a, In(Vec3) b) {
    return Vec3(a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x);
}

FORMULA Real norm_squared(In(Vec2) v) { return dot2(v, v); }
FORMULA Real norm_squared(In(Vec3) v) { return dot3(v, v); }
FORMULA Real norm(In(Vec2) v) { return root(dot2(v, v)); }
FORMULA Real norm(In(Vec3) v) { return root(dot3(v, v)); }
FORMULA Vec3 unit(In(Vec3) v) { return v * inverse_root(dot3(v, v) + kTinySquare); }

/// Turns and scales `v` as `turn` does (1, 0).
FORMULA Vec2 turned(In(Vec2) v, In(Vec2) turn) {
    return Vec2(v.x * turn.x - v.y * turn.y, v.x * turn.y + v.y * turn.x);
}

FORMULA Real smallest(In(Vec3) v) { return min(v.x, min(v.y, v.z)); }
FORMULA Real largest(In(Vec3) v) { return max(v.x, max(v.y, v.z)); }
FORMULA Vec3 divide(In(Vec3) a, In(Vec3) b) { return Vec3(divide(a.x, b.x), divide(a.y, b.y), divide(a.z, b.z)); }

/// Scales by a power of two so that the largest component is in [1, 2). Normals and tangents of triangles of any
/// size then survive being squared.
FORMULA Vec3 rescale(In(Vec3) v) {
    const Uint exponent = as_uint(max(largest(abs(v)), 1e-30f)) & 0x7f800000u;
    return v * as_real(0x7f000000u - exponent);
}

/// One row of an affine transform applied to a point.
FORMULA Real apply_row(In(Vec4) row, In(Vec3) point) { return dot3(xyz(row), point) + row.w; }

/// The mirror image of `outgoing`; both point away from the surface.
FORMULA Vec3 mirror(In(Vec3) outgoing, In(Vec3) normal) { return normal * (2.0f * dot3(outgoing, normal)) - outgoing; }

struct Basis {
    Vec3 x;
    Vec3 y;
    Vec3 z;
};

/// Duff et al. 2017, "Building an Orthonormal Basis, Revisited".
FORMULA Basis basis_around(In(Vec3) z) {
    const Real side = sign_of(z.z);
    const Real a = -reciprocal(side + z.z);
    const Real b = z.x * z.y * a;
    Basis basis;
    basis.x = Vec3(1.0f + side * z.x * z.x * a, side * b, -side * z.x);
    basis.y = Vec3(b, side + z.y * z.y * a, -z.y);
    basis.z = z;
    return basis;
}

FORMULA Vec3 out_of_basis(In(Basis) basis, In(Vec3) v) { return basis.x * v.x + basis.y * v.y + basis.z * v.z; }
FORMULA Vec3 into_basis(In(Basis) basis, In(Vec3) v) {
    return Vec3(dot3(basis.x, v), dot3(basis.y, v), dot3(basis.z, v));
}

END_FORMULAS

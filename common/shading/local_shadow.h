// Where a receiver lies on the faces of a local light's shadow, and the filter that reads them.
#pragma once

#include "common/layout/shadows.h"
#include "common/shading/shadow_filter.h"

BEGIN_FORMULAS

constexpr float kLocalNormalOffset = 1.25f;  // Texels.
constexpr float kLocalDepthScale = 1.0002f;

FORMULA Vec3 along_light(In(LocalShadow) shadow, In(Vec3) v) {
    return Vec3(dot3(shadow.x_axis, v), dot3(shadow.y_axis, v), dot3(shadow.z_axis, v));
}

FORMULA Uint face_towards(In(Vec3) v) {
    const Vec3 size = abs(v);
    return select(size.z >= max(size.x, size.y), select(v.z < 0.0f, 5u, 0u),
                  select(size.x >= size.y, select(v.x < 0.0f, 2u, 1u), select(v.y < 0.0f, 4u, 3u)));
}

/// From the light's axes to a face's, in which it looks along Z.
FORMULA Vec3 on_face(Uint face, In(Vec3) v) {
    const Vec3 cycled =
        select(face == 0u || face == 5u, v, select(face < 3u, Vec3(v.y, v.z, v.x), Vec3(v.z, v.x, v.y)));
    return Vec3(xy(cycled), select(face == 2u || face > 3u, -cycled.z, cycled.z));
}

/// `from_light` and `normal` are in world space. A point that no face shows gets the nearest texels of the first, which
/// do no harm, since the light does not reach it.
FORMULA MapPoint face_point(In(LocalShadows) shadows, In(LocalShadow) shadow, In(Vec3) from_light, In(Vec3) normal) {
    const Vec3 on_surface = along_light(shadow, from_light);
    const Vec3 direction = along_light(shadow, normal);
    const Real lift = select(shadow.face_count == 1u, abs(on_surface.z), largest(abs(on_surface))) *
                      (shadow.slope_per_texel * kLocalNormalOffset);
    const Vec3 lifted = on_surface + direction * lift;
    const Uint nearest = face_towards(lifted);
    const Uint face = select(nearest < shadow.face_count, nearest, 0u);
    const Vec3 in_face = on_face(face, lifted);

    // The plane n . p = -clearance has the depth near_depth * n . (slope, 1) / -clearance, which is linear in texels.
    const Real forward = max(in_face.z, shadows.near_depth);
    const Real facing = lift * 0.5f - dot3(direction, lifted);
    const Real clearance = max(facing, forward * kLeastShadowCosine);
    const Real inverse_product = reciprocal(forward * clearance);
    const Real inverse_forward = inverse_product * clearance;
    const Real steepness = select(facing > 0.0f, inverse_product * forward * shadows.near_depth, 0.0f);
    const float limit = shadows.half_side - 1.25f;
    MapPoint point;
    point.position =
        clamp(xy(in_face) * (inverse_forward * shadow.texels_per_slope), Vec2(-limit), Vec2(limit)) + shadows.half_side;
    point.depth = inverse_forward * (shadows.near_depth * kLocalDepthScale);
    point.gradient = xy(on_face(face, direction)) * -(steepness * shadow.slope_per_texel);
    point.relief = lift * steepness * inverse_forward * 0.5f;
    point.first_texel = (face + shadow.first_face) * (shadows.maps.width * shadows.maps.width);
    return point;
}

/// The quadratic B-spline over three texels, for a position this far into the middle one.
FORMULA Vec3 spline_weights(Real share) {
    const Real before = square(1.0f - share) * 0.5f;
    const Real after = square(share) * 0.5f;
    return Vec3(before, 1.0f - before - after, after);
}

/// The weighted share of three texels in a row that block, with the plane's rise at the first.
FORMULA Real row_shade(In(MapPoint) point, Real rise, In(Vec3) casters, In(Vec3) weights) {
    const Real middle = rise + point.gradient.x;
    return select(blocks(point, rise, casters.x), weights.x, 0.0f) +
           select(blocks(point, middle, casters.y), weights.y, 0.0f) +
           select(blocks(point, middle + point.gradient.x, casters.z), weights.z, 0.0f);
}

/// The weights' rounding must let no light into a full shadow.
FORMULA Real light_after(Real shade) { return max(1.0f - shade * 1.00001f, 0.0f); }

END_FORMULAS

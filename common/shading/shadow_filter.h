// Comparing a receiver with the texels around it in a shadow map, whatever the light.
#pragma once

#include "common/math/functions.h"

BEGIN_FORMULAS

/// A surface steeper than this to the light is treated as this steep.
constexpr float kLeastShadowCosine = 0.015625f;

/// A receiver in a shadow map, lifted along its normal. Positions are in texels from the map's corner.
struct MapPoint {
    Vec2 position;
    Real depth;
    Vec2 gradient;  // Of the depth of its tangent plane, for each texel.
    Real relief;    // How far that plane, lifted half as much, is below `depth` at `position`.
    Uint first_texel;
};

FORMULA Mask faces_light(In(Vec3) geometric_normal, In(Vec3) normal, In(Vec3) to_light) {
    return max(dot3(geometric_normal, to_light), dot3(normal, to_light)) > 0.0f;
}

/// A surface that faces away by both normals is looked up on its other side, where light may enter it.
FORMULA Vec3 lit_side(In(Vec3) geometric_normal, In(Vec3) normal, In(Vec3) to_light) {
    return select(faces_light(geometric_normal, normal, to_light), geometric_normal, -geometric_normal);
}

/// The tangent plane's height above the point, at the centre of the texel with that corner.
FORMULA Real rise_at(In(MapPoint) point, In(Vec2) corner) {
    return dot2(point.gradient, corner + 0.5f - point.position) - point.relief;
}

/// A caster blocks if it is above both the point and its tangent plane. The plane keeps a wide filter from finding the
/// receiver itself, so the bias need not grow with the filter.
FORMULA Mask blocks(In(MapPoint) point, Real rise, Real caster) { return caster > point.depth + max(rise, 0.0f); }

FORMULA Real light_past(In(MapPoint) point, Real rise, Real caster) {
    return select(blocks(point, rise, caster), 0.0f, 1.0f);
}

FORMULA Uint texel_at_corner(In(MapPoint) point, In(Vec2) corner, uint pitch) {
    return point.first_texel + to_uint(corner.y) * pitch + to_uint(corner.x);
}

/// The four texels around a position.
struct ComparedQuad {
    Vec2 corner;
    Vec2 share;
};

FORMULA ComparedQuad quad_around(In(Vec2) position) {
    const Vec2 between = position - 0.5f;
    ComparedQuad quad;
    quad.corner = floor(between);
    quad.share = between - quad.corner;
    return quad;
}

/// `casters` are the quad's depths, row by row.
FORMULA Real bilinear_light(In(MapPoint) point, In(ComparedQuad) quad, In(Vec4) casters) {
    const Real top = rise_at(point, quad.corner);
    const Real bottom = top + point.gradient.y;
    return lerp(
        lerp(light_past(point, top, casters.x), light_past(point, top + point.gradient.x, casters.y), quad.share.x),
        lerp(light_past(point, bottom, casters.z), light_past(point, bottom + point.gradient.x, casters.w),
             quad.share.x),
        quad.share.y);
}

END_FORMULAS

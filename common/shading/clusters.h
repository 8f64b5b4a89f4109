// The shape of a cluster, and which one a point is in.
#pragma once

#include "common/layout/lights.h"
#include "common/shading/projection.h"

BEGIN_FORMULAS

FORMULA Mask box_holds(In(Vec3) low, In(Vec3) high, In(Vec3) point) {
    return smallest(min(point - low, high - point)) >= 0.0f;
}

/// Half the side of the box that the tree keeps around a light, rounding included.
FORMULA Real light_reach(In(Vec3) position, Real range_squared) {
    return root(range_squared) * 1.0001f + largest(abs(position)) * 1e-6f;
}

/// False only if a light's range falls short of every point within `radius` of `centre`, rounding included.
FORMULA Mask spheres_meet(In(Vec3) light, Real range_squared, In(Vec3) centre, Real radius) {
    return norm_squared(light - centre) <= square(root(range_squared) + radius) * 1.0001f;
}

/// The tile's place in its slice, or kNoCluster outside the grid. Jitter is taken out, so it never changes a point's
/// tile.
FORMULA Uint cluster_tile(In(View) view, In(Float2) tiles_per_pixel, In(Vec2) pixel) {
    const Vec2 tile = floor((pixel - view.jitter) * tiles_per_pixel);
    const Mask inside =
        min(tile.x, tile.y) >= 0.0f && tile.x < to_real(kClusterColumns) && tile.y < to_real(kClusterRows);
    return select(inside, to_uint(max(tile.x + tile.y * to_real(kClusterColumns), 0.0f)), kNoCluster);
}

struct ClusterShape {
    Vec3 low;  // World bounds.
    Vec3 high;
    Vec2 depths;
    Vec4 slopes;  // Left, right, bottom, top: X or Y over depth.
    Vec4 slope_norms;
    Real padding;  // Covers the rounding of a pixel's position and of the tests here.
};

FORMULA ClusterShape cluster_shape(In(View) view, In(Float2) pixels_per_tile, In(Vec2) tile, In(Vec2) depths) {
    const Vec2 top_left = xy(view_position(view, tile * pixels_per_tile, 1.0f));
    const Vec2 bottom_right = xy(view_position(view, (tile + 1.0f) * pixels_per_tile, 1.0f));
    const Vec3 centre = world_direction(view, Vec3((top_left + bottom_right) * 0.5f, 1.0f));
    const Vec2 half_size = abs(bottom_right - top_left) * 0.5f;
    const Vec3 spread = abs(Vec3(view.right)) * half_size.x + abs(Vec3(view.up)) * half_size.y;
    ClusterShape shape;
    shape.padding = depths.y * largest(abs(centre) + spread) * 1e-4f + largest(abs(Vec3(view.eye))) * 1e-6f;
    shape.low = min((centre - spread) * depths.x, (centre - spread) * depths.y) + view.eye - shape.padding;
    shape.high = max((centre + spread) * depths.x, (centre + spread) * depths.y) + view.eye + shape.padding;
    shape.depths = depths;
    shape.slopes = Vec4(min(top_left.x, bottom_right.x), max(top_left.x, bottom_right.x),
                        min(top_left.y, bottom_right.y), max(top_left.y, bottom_right.y));
    const Vec4 squares = shape.slopes * shape.slopes + 1.0f;
    shape.slope_norms = Vec4(root(squares.x), root(squares.y), root(squares.z), root(squares.w));
    return shape;
}

FORMULA Mask box_touches(In(ClusterShape) shape, In(Vec3) low, In(Vec3) high) {
    return smallest(min(high - shape.low, shape.high - low)) >= 0.0f;
}

/// Tests a light's sphere against the depth interval and the four side planes.
FORMULA Mask sphere_touches(In(ClusterShape) shape, In(View) view, In(Vec3) centre, Real radius_squared) {
    const Vec3 p = view_from_world(view, centre);
    const Real radius = root(radius_squared) * 1.0001f + shape.padding;
    const Vec4 beyond =
        (shape.slopes * p.z - Vec4(p.x, p.x, p.y, p.y)) * Vec4(1.0f, -1.0f, 1.0f, -1.0f) - shape.slope_norms * radius;
    const Mask past_start = p.z + radius >= shape.depths.x;
    const Mask before_end = p.z - radius <= shape.depths.y;
    return max(max(beyond.x, beyond.y), max(beyond.z, beyond.w)) <= 0.0f && past_start && before_end;
}

END_FORMULAS

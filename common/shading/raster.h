// The arithmetic that decides which pixels a triangle covers, at what depth, and where in the triangle they lie.
#pragma once

#include "common/layout/raster.h"
#include "common/math/vector.h"

BEGIN_FORMULAS

FORMULA Vec3 transform_vector(In(Affine) m, In(Vec3) v) {
    return Vec3(dot3(xyz(m.x), v), dot3(xyz(m.y), v), dot3(xyz(m.z), v));
}

/// The transformed point minus `eye`. Subtracting before adding keeps precision where the viewer is.
FORMULA Vec3 transform_point(In(Affine) m, In(Vec3) point, In(Float3) eye) {
    return transform_vector(m, point) + Vec3(m.x.w - eye.x, m.y.w - eye.y, m.z.w - eye.z);
}

FORMULA Vec4 to_clip(In(RasterView) view, In(Vec3) from_eye) {
    return Vec4(apply_row(view.x_row, from_eye), apply_row(view.y_row, from_eye), apply_row(view.depth_row, from_eye),
                apply_row(view.w_row, from_eye));
}

FORMULA Mask is_wholly_behind(In(Vec4) plane, In(Vec3) centre, Real radius_squared) {
    const Real height = apply_row(plane, centre);
    return height < 0.0f && height * height > radius_squared * norm_squared(xyz(plane));
}

/// False only if no triangle inside the sphere, given in the instance's own space, can cover a pixel.
FORMULA Mask may_be_seen(In(RasterView) view, In(Affine) m, In(Vec3) local_centre, Real local_radius) {
    const Vec3 centre = transform_point(m, local_centre, view.eye);
    const Vec3 x = xyz(m.x);
    const Vec3 y = xyz(m.y);
    const Vec3 z = xyz(m.z);
    // Gershgorin's bound on how far the transform stretches a vector, then room for the vertices' rounding.
    const Vec3 shear = abs(Vec3(dot3(x, y), dot3(y, z), dot3(z, x)));
    const Real stretch = root(largest(Vec3(dot3(x, x) + shear.z, dot3(y, y) + shear.x, dot3(z, z) + shear.y) + shear));
    const Real radius =
        (local_radius + largest(abs(local_centre)) * 1e-5f) * stretch * 1.001f + largest(abs(centre)) * 1e-5f;
    const Real radius_squared = radius * radius;
    const Vec4 w_row = view.w_row;
    const Mask outside = is_wholly_behind(view.x_row, centre, radius_squared) ||
                         is_wholly_behind(view.y_row, centre, radius_squared) ||
                         is_wholly_behind(w_row * to_real(view.size.x) - view.x_row, centre, radius_squared) ||
                         is_wholly_behind(w_row * to_real(view.size.y) - view.y_row, centre, radius_squared);
    return !outside;
}

constexpr uint kClipPlanes = 5u;  // Near, then the four sides of the guard band.
constexpr uint kNeedsClipping = 31u;
/// A triangle whose vertices share one of these bits is outside the view.
constexpr uint kOutsideView = 0x1e1u;
/// Each plane adds at most one corner.
constexpr uint kMostClippedCorners = 8u;

FORMULA Real clip_height(uint plane, In(Vec4) clip) {
    if (plane == 0u) return clip.w - clip.z;
    const Real along = select(plane < 3u, clip.x, clip.y);
    return select((plane & 1u) != 0u, along - kGuardBandLow * clip.w, kGuardBandHigh * clip.w - along);
}

/// Bits 0 to 4: beyond a clip plane. Bits 5 to 8: beyond a side of the view.
FORMULA Uint outcode(In(RasterView) view, In(Vec4) clip) {
    const uint near_bit = (view.flags & kViewClampsDepth) != 0u ? 0u : 1u;
    return select(clip_height(0u, clip) < 0.0f, near_bit, 0u) | select(clip_height(1u, clip) < 0.0f, 2u, 0u) |
           select(clip_height(2u, clip) < 0.0f, 4u, 0u) | select(clip_height(3u, clip) < 0.0f, 8u, 0u) |
           select(clip_height(4u, clip) < 0.0f, 16u, 0u) | select(clip.x < 0.0f, 32u, 0u) |
           select(clip.y < 0.0f, 64u, 0u) | select(clip.x > clip.w * to_real(view.size.x), 128u, 0u) |
           select(clip.y > clip.w * to_real(view.size.y), 256u, 0u);
}

/// Always measured from the inner end, so that two triangles that share an edge cut it at the same point.
FORMULA Vec4 cut_edge(uint plane, In(Vec4) inner, In(Vec4) outer) {
    const Real inner_height = clip_height(plane, inner);
    const Vec4 cut = lerp(inner, outer, divide(inner_height, max(inner_height - clip_height(plane, outer), 1e-18f)));
    return Vec4(xyz(cut), select(plane == 0u, max(cut.w, cut.z), cut.w));
}

struct ScreenVertex {
    Ivec2 position;  // In subpixels.
    Real depth;
};

FORMULA ScreenVertex to_screen(In(Vec4) clip) {
    const Real inverse_w = reciprocal(max(clip.w, 1e-12f));
    const Vec2 subpixels = clamp(xy(clip) * inverse_w, Vec2(kGuardBandLow), Vec2(kGuardBandHigh)) * to_real(kSubpixels);
    ScreenVertex vertex;
    vertex.position = Ivec2(to_int(round_even(subpixels.x)), to_int(round_even(subpixels.y)));
    vertex.depth = clip.z * inverse_w;
    return vertex;
}

struct DepthPlane {
    Ivec2 anchor;
    Real depth;
    Vec2 gradient;  // For each subpixel.
    Vec2 range;     // A sliver's gradient is unreliable, so depths are held between those of the corners.
};

FORMULA DepthPlane depth_plane(In(ScreenVertex) a, In(ScreenVertex) b, In(ScreenVertex) c) {
    const Vec2 ab = to_real(b.position - a.position);
    const Vec2 ac = to_real(c.position - a.position);
    const Real area = cross2(ab, ac);
    const Real inverse_area = reciprocal(max(abs(area), 1.0f)) * sign_of(area);
    const Vec2 rise = Vec2(b.depth - a.depth, c.depth - a.depth);
    DepthPlane plane;
    plane.anchor = a.position;
    plane.depth = a.depth;
    plane.gradient = Vec2(rise.x * ac.y - rise.y * ab.y, rise.y * ab.x - rise.x * ac.x) * inverse_area;
    plane.range = Vec2(min(a.depth, min(b.depth, c.depth)), min(max(a.depth, max(b.depth, c.depth)), 1.0f));
    return plane;
}

/// Depths at or below this are beyond the far plane.
constexpr float kFarthestDepth = 1e-18f;

/// From the plane's anchor to a pixel's centre. These are whole subpixels below 2^24, so stepping them is exact.
FORMULA Vec2 offset_in_plane(In(DepthPlane) plane, In(Ivec2) pixel) {
    return to_real(Ivec2(pixel.x << kSubpixelBits, pixel.y << kSubpixelBits) + (Ivec2(kSubpixels >> 1) - plane.anchor));
}

FORMULA Real depth_at_offset(In(DepthPlane) plane, In(Vec2) offset) {
    return min(max(plane.depth + dot2(plane.gradient, offset), plane.range.x), plane.range.y);
}

FORMULA Real depth_at(In(DepthPlane) plane, In(Ivec2) pixel) {
    return depth_at_offset(plane, offset_in_plane(plane, pixel));
}

/// Perspective-correct weights of a triangle's corners at a pixel, and how they change with the pixel.
struct Barycentrics {
    Vec3 weights;
    Vec3 per_x;
    Vec3 per_y;
};

/// From the unclipped corners, which may lie behind the eye: Olano and Greer's homogeneous edge functions, taken
/// relative to the pixel. A pixel that only snapping covered gets the weights of a point on the triangle's border.
FORMULA Barycentrics barycentrics_at(In(Vec4) a, In(Vec4) b, In(Vec4) c, In(Vec2) pixel) {
    const Vec2 qa = xy(a) - pixel * a.w;
    const Vec2 qb = xy(b) - pixel * b.w;
    const Vec2 qc = xy(c) - pixel * c.w;
    const Vec3 edges = Vec3(cross2(qb, qc), cross2(qc, qa), cross2(qa, qb));
    const Real side = sign_of(edges.x + edges.y + edges.z);
    const Vec3 inside = max(edges * side, Vec3(1e-18f));
    const Real inverse_sum = reciprocal(inside.x + inside.y + inside.z);
    const Vec3 per_x = Vec3(qb.y * c.w - qc.y * b.w, qc.y * a.w - qa.y * c.w, qa.y * b.w - qb.y * a.w);
    const Vec3 per_y = Vec3(qc.x * b.w - qb.x * c.w, qa.x * c.w - qc.x * a.w, qb.x * a.w - qa.x * b.w);
    Barycentrics result;
    result.weights = inside * inverse_sum;
    result.per_x = (per_x - result.weights * (per_x.x + per_x.y + per_x.z)) * (inverse_sum * side);
    result.per_y = (per_y - result.weights * (per_y.x + per_y.y + per_y.z)) * (inverse_sum * side);
    return result;
}

FORMULA Vec2 interpolate(In(Vec3) weights, In(Vec2) a, In(Vec2) b, In(Vec2) c) {
    return a * weights.x + b * weights.y + c * weights.z;
}
FORMULA Vec3 interpolate(In(Vec3) weights, In(Vec3) a, In(Vec3) b, In(Vec3) c) {
    return a * weights.x + b * weights.y + c * weights.z;
}
FORMULA Vec4 interpolate(In(Vec3) weights, In(Vec4) a, In(Vec4) b, In(Vec4) c) {
    return a * weights.x + b * weights.y + c * weights.z;
}

END_FORMULAS

// Occlusion by visibility bitmask: Therrien et al. 2023.
//
// A slice is a plane through the view direction, and stands for a wedge of the surface's hemisphere. At an angle t from
// the view direction the wedge is |sin t| wide, so solid angle grows as 1 - cos t, and every slice holds the same
// amount of it. Sectors are even steps of that: the share of them that is covered is the share of the hemisphere, with
// no weight for each slice and no inverse cosine.
#pragma once

#include "common/layout/passes/sector_gather.h"
#include "common/math/functions.h"
#include "common/shading/screen_space.h"

BEGIN_FORMULAS

constexpr float kSectors = 32.0f;
constexpr float kHalfOfSectors = 16.0f;
constexpr float kSectorShare = 0.03125f;
constexpr float kBrightestBounce = 16.0f;
/// A sample must rise above the tangent plane by the root of this sine. Snapping takes it out of its slice, and without
/// the test a flat wall would cover its own lowest sector.
constexpr float kLeastRiseSquared = 0.0009f;
/// A surface that would go on to 16 times its depth at the screen's edge is too near its horizon to matter.
constexpr float kLeastContinuedDivisor = 0.0625f;
/// A relative step in depth at which an edge's weight has fallen by 1.
constexpr float kEdgeDepthStep = 0.02f;

/// From `point` to the nearer of the points on either side of it, turned to point the way of the second.
FORMULA Vec3 smaller_difference(In(View) view, In(Ivec2) pixel, In(Vec3) point, In(Ivec2) axis, In(Vec2) depths) {
    const Vec3 behind = point - point_at(view, pixel - axis, depths.x);
    const Vec3 ahead = point_at(view, pixel + axis, depths.y) - point;
    const Vec3 facing = point_at(view, pixel + axis, point.z) - point;
    return select(min(depths.x, depths.y) >= kSkyDepth, facing,
                  select(norm_squared(behind) < norm_squared(ahead), behind, ahead));
}

/// The shading point, in view space.
struct Receiver {
    Vec2 slope;
    Vec3 point;
    Vec3 normal;
    Vec3 outgoing;
    Real view_cosine;
    Real radius_pixels;
};

/// `around` is the depth left, right, above and below, and kSkyDepth off the screen.
FORMULA Receiver receiver_at(In(View) view, In(Ivec2) pixel, Real depth, In(Vec4) around, float radius) {
    Receiver receiver;
    receiver.slope = xy(point_at(view, pixel, 1.0f));
    receiver.point = Vec3(receiver.slope * depth, depth);
    const Vec3 across = smaller_difference(view, pixel, receiver.point, Ivec2(1, 0), xy(around));
    const Vec3 down = smaller_difference(view, pixel, receiver.point, Ivec2(0, 1), zw(around));
    receiver.normal = unit(rescale(cross3(across, down)));
    receiver.outgoing = -unit(Vec3(receiver.slope, 1.0f));
    receiver.view_cosine = max(dot3(receiver.normal, receiver.outgoing), 0.001f);
    receiver.radius_pixels = min(divide(radius * view.pixel_scale.x, depth), max(view.size.x, view.size.y));
    return receiver;
}

/// `around` is as above, a half-resolution texel away. A step that the opposite one cancels is a slope, not an edge.
FORMULA Vec4 edge_weights(Real depth, In(Vec4) around) {
    const Vec4 steps = around - depth;
    const Vec2 bends = abs(Vec2(steps.x + steps.y, steps.z + steps.w)) * 0.5f;
    const Vec4 breaks = min(abs(steps), Vec4(bends.x, bends.x, bends.y, bends.y));
    return 1.25f - breaks * reciprocal(depth * kEdgeDepthStep);
}

struct Slice {
    Real view_sector;     // Where the view direction lies among the sectors.
    Real tangent_cosine;  // Between the normal and the slice's forward side.
};

/// `heading` is a unit vector on the screen, where Y points down.
FORMULA Slice slice_along(In(Receiver) receiver, In(Vec2) heading) {
    const Vec2 in_view = Vec2(heading.x, -heading.y);
    const Real lean = dot2(in_view, xy(receiver.outgoing));
    Slice slice;
    slice.tangent_cosine = (dot2(in_view, xy(receiver.normal)) - lean * receiver.view_cosine) *
                           coarse_inverse_root(max(1.0f - lean * lean, 1e-6f));
    const Real normal_sine =
        slice.tangent_cosine * coarse_inverse_root(square(slice.tangent_cosine) + square(receiver.view_cosine));
    slice.view_sector = (1.0f - normal_sine) * kHalfOfSectors;
    return slice;
}

/// To a step's sample, in whole pixels and at least one away. Squaring crowds the steps near the shading point.
FORMULA Vec2 step_offset(In(Receiver) receiver, In(Vec2) heading, Real share) {
    return (heading * (share * share * receiver.radius_pixels + 1.0f) + kWholeNumberShift) - kWholeNumberShift;
}

/// The depth some way off the screen, from that at the edge and that as far inside it. A plane goes on as itself, so
/// walls that leave the picture keep occluding, and a lone wall still covers nothing.
FORMULA Real continued_depth(Real edge, Real inside) {
    const Real divisor = 2.0f * inside - edge;
    const Real least = inside * kLeastContinuedDivisor;
    return select(inside < kSkyDepth && divisor > least, edge * divide(inside, max(divisor, least)), kSkyDepth);
}

/// From the shading point to what lies at `offset` pixels from it.
FORMULA Vec3 sample_delta(In(View) view, In(Receiver) receiver, In(Vec2) offset, Real depth) {
    return Vec3((receiver.slope + offset * view.slope_scale) * depth, depth) - receiver.point;
}

FORMULA Mask can_occlude(In(Receiver) receiver, In(Vec3) delta, float radius) {
    const Real rise = dot3(receiver.normal, delta);
    const Real distance_squared = norm_squared(delta);
    return distance_squared <= radius * radius && rise * abs(rise) > distance_squared * kLeastRiseSquared;
}

/// The cosines between the view direction and a sample, and between it and a point `thickness` behind the sample.
FORMULA Vec2 sample_cosines(In(Receiver) receiver, In(Vec3) delta, float thickness) {
    const Real front = dot3(delta, receiver.outgoing);
    const Real back = front - thickness;
    const Real front_squared = norm_squared(delta);
    const Real back_squared = front_squared - thickness * (front + back);
    return Vec2(front * coarse_inverse_root(max(front_squared, kTinySquare)),
                back * coarse_inverse_root(max(back_squared, kTinySquare)));
}

/// The sectors whose centres lie past a direction on one `side` of the slice, +1 or -1, that is given by its versine.
FORMULA Uint sectors_from(In(Slice) slice, float side, Real versine) {
    const Real place = slice.view_sector + versine * (side * kHalfOfSectors);
    const Uint first = Uint(nearest_int(clamp(place, 0.0f, kSectors)));
    return select(first > 31u, 0u, Uint(0xffffffffu) << (first & 31u));
}

FORMULA Uint covered_sectors(In(Slice) slice, float side, In(Vec2) cosines, float margin) {
    return sectors_from(slice, side, max((1.0f - margin) - cosines.x, 0.0f)) ^
           sectors_from(slice, side, (1.0f + margin) - cosines.y);
}

/// What a sample's colour counts for: the share of the slice that it is first to cover, times twice the receiving
/// normal's cosine, which averages 1. Those sectors lie just behind the sample, and the cosine is that of their middle.
FORMULA Real bounce_weight(In(Receiver) receiver, In(Slice) slice, float side, Real front_cosine, Uint fresh) {
    const Real share = small_to_real(count_bits(fresh)) * kSectorShare;
    const Real middle = front_cosine - share;
    const Real facing =
        receiver.view_cosine * middle + slice.tangent_cosine * side * coarse_root(1.0f - middle * middle);
    return share * 2.0f * max(facing, 0.0f);
}

FORMULA Vec3 bounce_color(In(Vec4) previous, float gain) { return min(xyz(previous) * gain, Vec3(kBrightestBounce)); }

FORMULA Vec4 gathered_light(In(Vec3) bounce, Uint covered, float inverse_slices, float least_visibility) {
    const Real visibility = 1.0f - small_to_real(covered) * kSectorShare * inverse_slices;
    return Vec4(bounce * inverse_slices, clamp(visibility, least_visibility, 1.0f));
}

END_FORMULAS

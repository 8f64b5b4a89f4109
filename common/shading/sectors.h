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

constexpr float kLastSector = 31.0f;
constexpr float kHalfOfSectors = 16.0f;
constexpr float kSectorShare = 0.03125f;
constexpr float kBrightestBounce = 16.0f;
/// A sample must rise above the tangent plane by the root of this sine. Snapping takes it out of its slice, and without
/// the test a flat wall would cover its own lowest sector.
constexpr float kLeastRiseSquared = 0.0004f;
/// A surface that would go on to 16 times its depth at the screen's edge is too near its horizon to matter.
constexpr float kLeastContinuedDivisor = 0.0625f;
/// Most things are deeper than a stud, so coverage is widened this many times more behind a sample than before it.
constexpr float kBackMargins = 2.0f;
/// The pixels over which a sample's slope is measured, and how much steeper a flat surface may be on the inner side.
constexpr float kSlopePixels = 6.0f;
constexpr float kMostSteepening = 3.0f;
/// The texels next to the shading point gave it its normal, and have little more to tell.
constexpr float kFirstStepPixels = 3.0f;
/// How far from the shading point an overshoot is brought, squared, in radii.
constexpr float kSlidDistanceSquared = 0.99f;
/// The step in depth, in widths of a pixel there, at which an edge's weight has fallen by 1.
constexpr float kEdgeDepthPixels = 2.0f;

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
    Vec2 tilt;     // The normal's part across the view direction, turned to face along the camera's axis.
    Real stretch;  // Away from the centre of the screen, perspective draws directions towards `slope`.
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
    const Real axis_cosine = -receiver.outgoing.z;
    receiver.stretch = divide(axis_cosine, 1.0f + axis_cosine);
    const Real radial = dot2(xy(receiver.normal), receiver.slope) * receiver.stretch + receiver.normal.z;
    receiver.tilt = xy(receiver.normal) - receiver.slope * (radial * axis_cosine);
    return receiver;
}

/// `around` is as above, a half-resolution texel away. A step that the opposite one cancels is a slope, not an edge.
FORMULA Vec4 edge_weights(In(View) view, Real depth, In(Vec4) around) {
    const Vec4 steps = around - depth;
    const Vec2 bends = abs(Vec2(steps.x + steps.y, steps.z + steps.w)) * 0.5f;
    const Vec4 breaks = min(abs(steps), Vec4(bends.x, bends.x, bends.y, bends.y));
    return 1.25f - breaks * reciprocal(depth * (view.slope_scale.x * kEdgeDepthPixels));
}

struct Slice {
    Vec2 heading;         // Of its forward side on the screen, where Y points down. Of unit length.
    Real normal_sine;     // Of the angle from the view direction to the normal's image in the slice.
    Real tangent_cosine;  // Between the normal and its forward side.
};

/// `turn` is the cosine and sine of the slice's angle around the view direction.
FORMULA Slice slice_at(In(Receiver) receiver, In(Vec2) turn) {
    const Vec2 heading = turn + receiver.slope * (dot2(turn, receiver.slope) * receiver.stretch);
    Slice slice;
    slice.heading = Vec2(heading.x, -heading.y) * coarse_inverse_root(norm_squared(heading));
    slice.tangent_cosine = dot2(turn, receiver.tilt);
    slice.normal_sine =
        slice.tangent_cosine * coarse_inverse_root(square(slice.tangent_cosine) + square(receiver.view_cosine));
    return slice;
}

/// The pixels to a step's samples. Squaring crowds the steps near the shading point.
FORMULA Real step_pixels(In(Receiver) receiver, Real share) {
    return share * share * receiver.radius_pixels + kFirstStepPixels;
}

/// The whole pixels that lie so far along a slice.
FORMULA Vec2 offset_along(In(Slice) slice, Real pixels) {
    return (slice.heading * pixels + kWholeNumberShift) - kWholeNumberShift;
}

/// The depth some way off the screen, from that at the edge and that as far inside it. A plane goes on as itself, so
/// walls that leave the picture keep occluding, and a lone wall still covers nothing.
FORMULA Real continued_depth(Real edge, Real inside) {
    const Real divisor = 2.0f * inside - edge;
    const Real least = inside * kLeastContinuedDivisor;
    return select(inside < kSkyDepth && divisor > least, edge * divide(inside, max(divisor, least)), kSkyDepth);
}

/// From a sample's offset, in pixels from the shading point, and its depth.
FORMULA Vec3 sample_point(In(View) view, In(Receiver) receiver, In(Vec3) source) {
    return Vec3((receiver.slope + xy(source) * view.slope_scale) * source.z, source.z);
}

/// A sample as the shading point sees it.
struct Occluder {
    Real rise;   // Above its tangent plane.
    Real front;  // Towards the viewer.
    Real across_squared;
    Vec3 source;  // The offset and depth of the texel that shows it.
};

/// What the two samples at `offset` and its opposite share: the step sideways from the line of sight, at depth 1.
FORMULA Occluder sidestep(In(View) view, In(Receiver) receiver, In(Vec2) offset) {
    const Vec2 sideways = offset * view.slope_scale;
    Occluder unit_step;
    unit_step.rise = dot2(xy(receiver.normal), sideways);
    unit_step.front = dot2(xy(receiver.outgoing), sideways);
    unit_step.across_squared = norm_squared(sideways) - square(unit_step.front);
    unit_step.source = Vec3(offset, 1.0f);
    return unit_step;
}

/// `side` is +1 or -1.
FORMULA Occluder occluder_at(In(Receiver) receiver, In(Occluder) unit_step, float side, Real depth) {
    const Vec3 sight = Vec3(receiver.slope, 1.0f);
    const Real deeper = depth - receiver.point.z;
    Occluder occluder;
    occluder.rise = dot3(receiver.normal, sight) * deeper + unit_step.rise * side * depth;
    occluder.front = dot3(receiver.outgoing, sight) * deeper + unit_step.front * side * depth;
    occluder.across_squared = unit_step.across_squared * square(depth);
    occluder.source = Vec3(xy(unit_step.source) * side, depth);
    return occluder;
}

FORMULA Occluder either(Mask mask, In(Occluder) a, In(Occluder) b) {
    Occluder occluder;
    occluder.rise = select(mask, a.rise, b.rise);
    occluder.front = select(mask, a.front, b.front);
    occluder.across_squared = select(mask, a.across_squared, b.across_squared);
    occluder.source = select(mask, a.source, b.source);
    return occluder;
}

FORMULA Real distance_squared_to(In(Occluder) occluder) { return square(occluder.front) + occluder.across_squared; }
FORMULA Mask is_within(In(Occluder) occluder, float radius) { return distance_squared_to(occluder) <= radius * radius; }

FORMULA Mask is_risen(In(Occluder) occluder) {
    return occluder.rise * abs(occluder.rise) > distance_squared_to(occluder) * kLeastRiseSquared;
}

FORMULA Mask can_occlude(In(Occluder) occluder, float radius) {
    const Mask within = is_within(occluder, radius);
    return is_risen(occluder) && within;
}

/// A wall or floor that is seen edge-on passes through the radius within a few pixels, so steps mostly land past that.
/// An overshoot is the first sample of a side to do so: its pixels along the slice, or 0, and its depth.
FORMULA Vec2 with_overshoot(In(Vec2) overshoot, In(Occluder) occluder, Real pixels, float radius) {
    const Mask risen = is_risen(occluder);
    const Mask within = is_within(occluder, radius);
    const Mask nearer = occluder.front > 0.0f;
    return select(overshoot.x == 0.0f && risen && !within && nearer, Vec2(pixels, occluder.source.z), overshoot);
}

/// Follows an overshoot's surface back to just within `radius`. The result is far outside it if there is no such place.
/// `around` is the depth `pace` farther from the shading point on the screen, and that as much nearer. The smaller step
/// counts, and a surface that curves away is followed no farther than it is thick, so that nothing leaves a halo.
FORMULA Occluder slid_within(In(View) view, In(Receiver) receiver, In(Vec3) source, In(Vec2) pace, In(Vec2) around,
                             float radius, float thickness) {
    const Vec2 slope = receiver.slope + xy(source) * view.slope_scale;
    const Vec2 steps = Vec2(source.z - around.x, around.y - source.z);
    const Mask near = receiver.point.z - source.z < radius + thickness;
    const Real recession = select(steps.y < steps.x * kMostSteepening || near, min(steps.x, steps.y), 0.0f);
    const Vec3 loose_way = Vec3(slope * recession - pace * view.slope_scale * source.z, recession);
    const Vec3 way = loose_way * inverse_root(norm_squared(loose_way) + kTinySquare);
    const Vec3 start = Vec3(slope * source.z, source.z) - receiver.point;
    const Real closest = -dot3(start, way);
    const float distance_squared = radius * radius * kSlidDistanceSquared;
    const Real chord_squared = square(closest) + (distance_squared - norm_squared(start));
    const Vec3 delta = start + way * (closest - coarse_root(chord_squared));
    Occluder occluder;
    occluder.rise = dot3(receiver.normal, delta);
    occluder.front = dot3(receiver.outgoing, delta);
    occluder.across_squared = select(min(min(recession, closest), chord_squared) > 0.0f,
                                     max(distance_squared - square(occluder.front), kTinySquare), kSkyDepth);
    occluder.source = source;
    return occluder;
}

/// The cosines between the view direction and a sample, and between it and a point `thickness` behind the sample.
FORMULA Vec2 sample_cosines(In(Occluder) occluder, float thickness) {
    const Real back = occluder.front - thickness;
    return Vec2(occluder.front * coarse_inverse_root(distance_squared_to(occluder)),
                back * coarse_inverse_root(square(back) + occluder.across_squared));
}

/// The sectors whose centres lie past `place` + 1.
FORMULA Uint sectors_after(Real place) {
    return Uint(0xfffffffeu) << (as_uint(min(place, kLastSector) + kWholeNumberShift) & 31u);
}

/// Each side of a slice has a mask of its own, in which sectors are counted towards that side's horizon. The margin in
/// front shrinks towards the view direction, as a fixed angle's would.
FORMULA Uint covered_sectors(In(Slice) slice, float side, In(Vec2) cosines, float margin) {
    const Real middle = max(kHalfOfSectors * (1.0f - slice.normal_sine * side) - 1.0f, 0.0f) + kHalfOfSectors;
    const float widening = margin * kHalfOfSectors;
    return sectors_after((middle - widening) + cosines.x * (cosines.x * widening - kHalfOfSectors)) ^
           sectors_after((middle + widening * kBackMargins) - cosines.y * kHalfOfSectors);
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

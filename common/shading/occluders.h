// What the occlusion gather's depth samples show, as its shading point sees them.
#pragma once

#include "common/shading/slices.h"

BEGIN_FORMULAS

/// A sample must rise above the tangent plane by the root of this sine. Snapping takes it out of its slice, and without
/// the test a flat wall would cover its own lowest sector.
constexpr float kLeastRiseSquared = 0.0004f;
/// A surface that would go on to 16 times its depth at the screen's edge is too near its horizon to matter.
constexpr float kLeastContinuedDivisor = 0.0625f;
/// The pixels over which a sample's slope is measured, and how much steeper a flat surface may be on the inner side.
constexpr float kSlopePixels = 6.0f;
constexpr float kMostSteepening = 3.0f;
/// How far from the shading point an overshoot is brought, squared, in radii.
constexpr float kSlidDistanceSquared = 0.99f;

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

END_FORMULAS

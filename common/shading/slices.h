// Where the occlusion gather looks: its shading point, the slices around that, and the steps along each.
#pragma once

#include "common/shading/screen_space.h"

BEGIN_FORMULAS

/// The texels next to the shading point gave it its normal, and have little more to tell.
constexpr float kFirstStepPixels = 3.0f;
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

END_FORMULAS

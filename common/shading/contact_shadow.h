// A short ray towards the sun through the depth buffer, for shadows too small for a shadow map's texels.
#pragma once

#include "common/layout/passes/sun_visibility.h"
#include "common/math/packing.h"
#include "common/shading/projection.h"

BEGIN_FORMULAS

/// Keeps the ray in front of the eye, and short on the screen.
constexpr float kLongestContactShare = 0.05f;

/// Pixel position and the reciprocal of depth are both linear along it.
struct ContactRay {
    Vec3 start;
    Vec3 stride;  // For one step.
    // A pixel's depth times dot(plane, (its corner, 1)) is above `clearance` if it shows something off the receiver.
    Vec3 plane;
    Real clearance;
};

FORMULA Vec3 pixel_and_nearness(In(View) view, In(Vec3) in_view) {
    const Real nearness = reciprocal(in_view.z);
    return Vec3(xy(in_view) * nearness * view.pixel_scale + view.pixel_offset, nearness);
}

/// `in_view` and `normal` are in view space.
FORMULA ContactRay contact_ray(In(View) view, In(Vec3) towards_sun, float reach, In(Vec3) in_view, In(Vec3) normal) {
    const Real pixel_metres = in_view.z * min(view.slope_scale.x, 0.25f);
    const Vec3 start = in_view + normal * (pixel_metres * 0.5f);
    const Vec3 end = start + towards_sun * min(in_view.z * kLongestContactShare, reach);
    ContactRay ray;
    ray.start = pixel_and_nearness(view, start);
    ray.stride = (pixel_and_nearness(view, end) - ray.start) * kContactStepShare;
    ray.plane = Vec3(xy(normal) * view.slope_scale, dot3(normal, view_position(view, Vec2(0.5f), 1.0f)));
    ray.clearance = dot3(normal, start);
    return ray;
}

FORMULA Vec3 contact_sample(In(ContactRay) ray, Real steps) { return ray.start + ray.stride * steps; }

/// The corner of the pixel that a sample falls in, or of the nearest on the screen.
FORMULA Vec2 contact_corner(In(View) view, In(Vec3) sample_) {
    return clamp(floor(xy(sample_)), Vec2(0.0f), Vec2(view.size) - 1.0f);
}

/// The light that gets past a sample, given the depth at `corner`. A shadow fades over the second half of the ray, so
/// that it has no edge where the ray ends.
FORMULA Real contact_light(In(View) view, In(ContactRay) ray, float thickness, Real steps, In(Vec3) sample_,
                           In(Vec2) corner, Real depth) {
    const Mask hidden = depth * sample_.z < 1.0f - view.slope_scale.x * 2.0f && (depth + thickness) * sample_.z > 1.0f;
    const Mask above = depth * (dot2(xy(ray.plane), corner) + ray.plane.z) > ray.clearance;
    return select(hidden && above, max(steps * kContactStepShare * 2.0f - 1.0f, 0.0f), 1.0f);
}

END_FORMULAS

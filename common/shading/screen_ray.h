// Reflection rays on their way across the screen, for both designs of reflection.
#pragma once

#include "common/shading/color.h"
#include "common/shading/ggx.h"
#include "common/shading/screen_space.h"

BEGIN_FORMULAS

constexpr float kFewestRaySteps = 2.0f;
/// A march starts this many pixels out, clear of the depth texel that the ray left.
constexpr float kRayClearance = 1.5f;
/// The share of the way to its vanishing point that a ray goes, which is a thousand times the depth it started at.
constexpr float kFarthestRayShare = 0.999f;
/// Confidence fades over this share of the picture's shorter side.
constexpr float kEdgeFadeShare = 0.05f;
constexpr float kBackFaceConfidence = 0.5f;
/// A neighbour's ray stands in for a pixel's own only on much the same surface.
constexpr float kNeighbourNormalCosine = 0.9f;
constexpr float kNeighbourDepthTolerance = 0.05f;

/// A reflection of `outgoing` about a visible normal of the GGX lobe.
FORMULA Vec3 lobe_ray(In(Vec3) normal, In(Vec3) outgoing, Real roughness, In(Vec2) random) {
    const Basis basis = basis_around(normal);
    const Vec3 facet = sample_visible_normal(into_basis(basis, outgoing), Vec2(alpha_of(roughness)), random);
    return mirror(outgoing, out_of_basis(basis, facet));
}

/// Place and 1 / depth are both linear in a share t of the way. Places put the centre of pixel (0, 0) at 0.
struct ScreenRay {
    Vec2 start;
    Vec2 span;
    Real inverse_depth;
    Real inverse_depth_span;
    Real pixels;
    Real reach;  // The ray has gone reach * t * its depth, in metres.
};

/// Ends at the edge of the view, the near plane, the ray's vanishing point or `most_pixels`, whichever comes first.
FORMULA ScreenRay cast_ray(In(View) view, In(Ivec2) pixel, Real depth, In(Vec3) direction, float most_pixels) {
    ScreenRay ray;
    ray.start = to_real(pixel);
    const Vec2 pace = (xy(direction) - xy(point_at(view, pixel, 1.0f)) * direction.z) * view.pixel_scale;
    const Real speed = max(norm(pace), 1e-6f);
    const Vec2 last = Vec2(view.size) - 1.0f;
    const Vec2 room = Vec2(select(pace.x > 0.0f, last.x - ray.start.x, ray.start.x),
                           select(pace.y > 0.0f, last.y - ray.start.y, ray.start.y)) +
                      0.25f;
    const Real to_edge = min(divide(room.x, max(abs(pace.x), 1e-6f)), divide(room.y, max(abs(pace.y), 1e-6f)));
    const Real to_end = divide(select(direction.z > 0.0f, view.near_depth * kFarthestRayShare, depth - view.near_depth),
                               view.near_depth * max(abs(direction.z), 1e-6f));
    ray.reach = min(min(to_edge, max(to_end, 0.0f)), divide(most_pixels, speed));
    ray.span = pace * ray.reach;
    ray.pixels = speed * ray.reach;
    ray.inverse_depth = reciprocal(depth);
    ray.inverse_depth_span = -ray.inverse_depth * (ray.reach * direction.z);
    return ray;
}

FORMULA Vec2 ray_place(In(ScreenRay) ray, Real t) { return ray.start + ray.span * t; }
FORMULA Ivec2 ray_texel(In(ScreenRay) ray, Real t) { return nearest_int(ray_place(ray, t)); }
FORMULA Real ray_inverse_depth(In(ScreenRay) ray, Real t) { return ray.inverse_depth + ray.inverse_depth_span * t; }

/// How far the ray is behind `depth`, over its own depth. Negative in front.
FORMULA Real ray_gap(In(ScreenRay) ray, Real t, Real depth) { return 1.0f - ray_inverse_depth(ray, t) * depth; }

/// Evenly spaced candidates. A ray that is too short to leave its pixel has none.
struct March {
    Uint steps;
    Real start;
    Real first;
    Real stride;
};

FORMULA March plan_march(In(ScreenRay) ray, Real most_steps, Real jitter) {
    const Real steps = max(min(floor(ray.pixels), most_steps), kFewestRaySteps);
    March march;
    march.steps = select(ray.pixels > kRayClearance, to_uint(steps), 0u);
    march.start = divide(kRayClearance, max(ray.pixels, kRayClearance));
    march.stride = divide(1.0f - march.start, steps - 1.0f);
    march.first = march.start + march.stride * jitter;
    return march;
}

/// The last candidate is the ray's end, whatever the jitter.
FORMULA Real step_at(In(March) march, Real index) { return min(march.first + march.stride * index, 1.0f); }

FORMULA Real step_before(In(March) march, Real index) {
    return select(index > 0.0f, step_at(march, index - 1.0f), march.start);
}

/// Falls towards the edges of the view, and where the screen shows the far side of what the ray met.
FORMULA Real hit_confidence(In(View) view, In(Ivec2) hit, In(Vec3) direction, Uint hit_normal) {
    const Vec2 margins = min(pixel_centre(hit), Vec2(view.size) - pixel_centre(hit));
    const Real edge = min(divide(min(margins.x, margins.y), min(view.size.x, view.size.y) * kEdgeFadeShare), 1.0f);
    const Mask back_face = dot3(view_direction(view, unpack_loose_direction(hit_normal)), direction) > 0.0f;
    return ease(edge) * select(back_face, kBackFaceConfidence, 1.0f);
}

/// `normal` is of unit length and in world space.
FORMULA Mask is_same_surface(In(Vec3) normal, Real depth, Uint other_normal, Real other_depth) {
    const Vec3 other = unpack_loose_direction(other_normal);
    const Real along = dot3(normal, other);
    return along * abs(along) >= square(kNeighbourNormalCosine) * norm_squared(other) &&
           is_near_depth(other_depth, depth, kNeighbourDepthTolerance);
}

FORMULA Vec4 premultiplied(In(Vec4) color) { return Vec4(xyz(color) * color.w, color.w); }

/// A reflection moves while its surface stands still, so it asks for less history, by its share of the pixel's light.
/// A rough one has no detail to smear and needs the history against its noise.
FORMULA Real reflection_reactive(In(Vec3) reflection, In(Vec3) color, Real roughness, float reactivity) {
    const Real share = saturate(divide(luminance(reflection), max(luminance(color), 1e-6f)));
    return share * saturate(1.0f - roughness * 3.0f) * reactivity;
}

END_FORMULAS

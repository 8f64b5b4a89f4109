// The formulas of `lobe` reflections, which are traced and resolved before shading. Directions are in view space.
#pragma once

#include "common/shading/screen_ray.h"
#include "common/shading/surface.h"

BEGIN_FORMULAS

constexpr float kMirrorMarker = 15.0f;
/// The half float just below the marker.
constexpr float kDensestRay = 14.9921875f;
/// Half floats hold whole numbers up to here. A ray fades over the last eighth of that.
constexpr float kLongestLobeRay = 2048.0f;
constexpr float kLobeRayFadePixels = 256.0f;
/// Fainter hits are misses, so that none rounds to the zero that means no ray.
constexpr float kLeastConfidence = 0.0009765625f;
constexpr float kLeastBudgetShare = 0.35f;
constexpr float kBudgetFadeRoughness = 0.65f;
/// Beyond this a float no longer tells the ends of a step apart.
constexpr int kMostHalvings = 20;
constexpr float kHandOverRoughness = 0.1f;
/// The previous frame showed a point if it has a depth this close there.
constexpr float kShownDepthTolerance = 0.05f;
constexpr uint kNotShown = 0xffffffffu;

constexpr float kSmallestDiscPixels = 2.0f;
constexpr float kLargestDiscPixels = 6.0f;
constexpr float kLargestDiscRoughness = 0.5f;
/// A ray that is rare in its own lobe and common in this pixel's would otherwise outweigh all others.
constexpr float kHeaviestRay = 4.0f;
/// A hit is rounded to a pixel, which can take a short ray out of the very lobe that it was drawn from.
constexpr float kLightestOwnHit = 0.5f;
constexpr float kMostLobeRetention = 0.9f;
/// Retention is full this far above a mirror.
constexpr float kRetentionRoughness = 0.08f;
constexpr float kLobeHistoryDeviations = 1.25f;

/// 1 up to the cutoff, and 0 from kHandOverRoughness above it.
FORMULA Real hand_over(Real roughness, float cutoff) {
    return saturate(1.0f - divide(roughness - cutoff, kHandOverRoughness));
}

/// The texel under a place, then the three others around it. At a silhouette, jitter may have given the first to
/// another surface.
FORMULA Ivec2 nearest_first(In(Vec2) place, int index) {
    const Vec2 whole = floor(place);
    const Ivec2 towards = Ivec2(select(place.x - whole.x < 0.5f, -1, 1), select(place.y - whole.y < 0.5f, -1, 1));
    return nearest_int(whole) + towards * Ivec2(index & 1, index >> 1);
}

struct GlossyPoint {
    Vec3 point;
    Vec3 normal;
    Vec3 outgoing;
    Real roughness;
    Real alpha_squared;
    Real view_cosine;
    Real view_term;
};

FORMULA GlossyPoint glossy_point(In(View) view, In(Ivec2) pixel, Real depth, Uint normal, Real roughness) {
    GlossyPoint glossy;
    glossy.point = point_at(view, pixel, depth);
    glossy.outgoing = -unit(point_at(view, pixel, 1.0f));
    glossy.normal = facing_normal(view_direction(view, unpack_loose_direction(normal)), glossy.outgoing);
    glossy.roughness = roughness;
    glossy.alpha_squared = square(alpha_of(roughness));
    glossy.view_cosine = max(dot3(glossy.normal, glossy.outgoing), 0.0001f);
    glossy.view_term = smith_term(glossy.alpha_squared, glossy.view_cosine);
    return glossy;
}

FORMULA Real facet_density(In(GlossyPoint) glossy, In(Vec3) direction) {
    const Vec3 halfway = direction + glossy.outgoing;
    const Real along = max(dot3(glossy.normal, halfway), 0.001f);
    return ggx_distribution(glossy.alpha_squared, along * along, norm_squared(halfway - glossy.normal * along));
}

FORMULA Real log_density(In(GlossyPoint) glossy, In(Vec3) direction) {
    const Real density = divide(facet_density(glossy, direction), 2.0f * (glossy.view_cosine + glossy.view_term));
    return min(log_two(max(density, 1e-9f)), kDensestRay);
}

/// The part of the profile's steps or refinements that a pixel's ray gets. The resolve blurs what rough ones find.
FORMULA Real ray_budget(float budget, Real roughness) {
    const Real fade = saturate(divide(roughness - kMirrorRoughness, kBudgetFadeRoughness));
    return floor(budget * lerp(Real(1.0f), Real(kLeastBudgetShare), fade) + 0.5f);
}

/// The refinement budget, or the halvings that bring the step from `front` to `behind` under the thickness.
FORMULA Uint halvings_for(In(ScreenRay) ray, Real front, Real behind, float inverse_thickness, Real budget) {
    const Real metres =
        ray.reach * (divide(behind, ray_inverse_depth(ray, behind)) - divide(front, ray_inverse_depth(ray, front)));
    const Int needed = Int(as_uint(max(metres * inverse_thickness, 0.5f)) >> 23) - 126;
    return Uint(max(min(needed, Int(kMostHalvings)), to_int(budget)));
}

/// Between the ray and the surface under it, along the line of sight that both lie on.
FORMULA Real distance_behind(In(View) view, In(ScreenRay) ray, Real t, Real depth) {
    return (reciprocal(ray_inverse_depth(ray, t)) - depth) * norm(point_at(view, ray_texel(ray, t), 1.0f));
}

FORMULA Real length_fade(In(ScreenRay) ray, Real t) {
    return saturate(divide(kLongestLobeRay - ray.pixels * t, kLobeRayFadePixels));
}

FORMULA Vec4 ray_record(In(Ivec2) to_hit, In(Vec3) direction, Real log_pdf, Real confidence) {
    return select(confidence >= kLeastConfidence, Vec4(to_real(to_hit), Vec2(log_pdf, confidence)),
                  Vec4(to_octahedral(direction), Vec2(log_pdf, -1.0f)));
}

FORMULA Mask is_lobe_ray(In(Vec4) ray) { return ray.w != 0.0f && ray.z < kMirrorMarker; }

/// Whether a pixel gathers its neighbours' rays and keeps a history. A mirror has only its own ray.
FORMULA Mask has_lobe(In(GlossyPoint) glossy, In(Vec4) own_ray) {
    return glossy.roughness >= kMirrorRoughness && is_lobe_ray(own_ray);
}

/// Turns the unit disc and scales it to pixels.
FORMULA Vec2 disc_turn(Uint noise, Real roughness) {
    const Real growth = min(divide(roughness, kLargestDiscRoughness), 1.0f);
    return circle_point(unit_interval(scramble(noise))) *
           lerp(Real(kSmallestDiscPixels), Real(kLargestDiscPixels), growth);
}

/// D Vis cos / pdf, for a ray along `way`, which need not be of unit length.
FORMULA Real ray_weight(In(GlossyPoint) glossy, In(Vec3) way, Real log_pdf) {
    const Vec3 direction = unit(way);
    const Real light_cosine = max(dot3(glossy.normal, direction), 0.0f);
    const Real masking =
        light_cosine * glossy.view_term + glossy.view_cosine * smith_term(glossy.alpha_squared, light_cosine);
    const Real response = divide(facet_density(glossy, direction) * 0.5f * light_cosine, masking);
    return min(response * power_of_two(-log_pdf), kHeaviestRay);
}

FORMULA Real own_ray_weight(In(GlossyPoint) glossy, In(Vec3) way, In(Vec4) ray) {
    return max(ray_weight(glossy, way, ray.z), select(ray.w > 0.0f, kLightestOwnHit, 1e-6f));
}

/// `history` is premultiplied, and has `strength` in it already.
FORMULA Vec4 accumulated_lobe(In(Spread) rays, Real strength, In(Vec4) history, Real roughness) {
    const Real retention = saturate(divide(roughness - kMirrorRoughness, kRetentionRoughness)) * kMostLobeRetention;
    return lerp(rays.mean * strength, clamp(history, rays.low * strength, rays.high * strength), retention);
}

FORMULA Vec4 unpremultiplied(In(Vec4) light) {
    return select(light.w >= kLeastConfidence,
                  Vec4(xyz(light) * reciprocal(max(light.w, kLeastConfidence)), min(light.w, 1.0f)), Vec4(0.0f));
}

END_FORMULAS

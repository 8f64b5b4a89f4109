// The formulas of `composite` reflections, which are traced after shading.
#pragma once

#include "common/shading/screen_ray.h"

BEGIN_FORMULAS

/// Reflections fade out over this much roughness, from 0.45 on.
constexpr float kReflectionFadeWidth = 0.15f;
constexpr float kRoughestReflection = 0.6f;
constexpr float kReflectionThicknessStuds = 0.6f;
constexpr float kReflectionThicknessGrowth = 0.01f;
constexpr float kBrightestReflection = 32.0f;
/// These rays have no limit of their own; this is longer than any picture's diagonal.
constexpr float kLongestCompositeRay = 16384.0f;
/// The pixels to the composite's neighbours, for each unit of roughness.
constexpr float kCompositeRadiusGrowth = 5.0f;

// The surface target's codes for roughness 1 and for kRoughestReflection.
constexpr uint kUntracedRoughnessCode = 65535u;
constexpr uint kRoughestReflectionCode = 39321u;

FORMULA Real weight_scale(In(Vec3) weight) { return max(largest(weight), 1e-6f); }

FORMULA Uvec4 pack_reflector(In(Vec3) normal, Real roughness, In(Vec3) weight) {
    const Uint direction = pack_direction(normal);
    const Vec3 tint = weight * reciprocal(weight_scale(weight));
    return Uvec4(direction & 0xffffu, direction >> 16, quantise(roughness, 65535.0f),
                 (quantise(tint.x, 31.0f) << 11) | (quantise(tint.y, 63.0f) << 5) | quantise(tint.z, 31.0f));
}

FORMULA Uvec4 no_reflector() { return Uvec4(0u, 0u, kUntracedRoughnessCode, 0u); }
FORMULA Mask is_traced_roughness(Real roughness) { return quantise(roughness, 65535.0f) < kRoughestReflectionCode; }
FORMULA Mask is_reflector(In(Uvec4) reflector) { return reflector.z < kRoughestReflectionCode; }
FORMULA Uint reflector_normal(In(Uvec4) reflector) { return reflector.x | (reflector.y << 16); }
FORMULA Real reflector_roughness(In(Uvec4) reflector) { return small_to_real(reflector.z) * kUnorm16Step; }

FORMULA Vec3 reflector_weight(In(Uvec4) reflector, Real scale) {
    return Vec3(small_to_real(reflector.w >> 11) * 0.0322580645f,
                small_to_real((reflector.w >> 5) & 63u) * 0.0158730159f,
                small_to_real(reflector.w & 31u) * 0.0322580645f) *
           scale;
}

FORMULA Real reflection_thickness(In(View) view, In(Vec3) point) {
    return kReflectionThicknessStuds * view.stud + kReflectionThicknessGrowth * coarse_root(norm_squared(point));
}

/// The nearer and the farther of the nearest texel's depth and the bilinear one. `depths` are the quad's.
FORMULA Vec2 depth_bounds(In(Quad) quad, In(Vec4) depths) {
    const Real bilinear = (depths.x * quad_weight(quad, 0) + depths.y * quad_weight(quad, 1)) +
                          (depths.z * quad_weight(quad, 2) + depths.w * quad_weight(quad, 3));
    const Vec2 row = select(quad.share.y < 0.5f, xy(depths), zw(depths));
    const Real nearest = select(quad.share.x < 0.5f, row.x, row.y);
    return Vec2(min(nearest, bilinear), max(nearest, bilinear));
}

/// A place on a ray, measured against the depth buffer.
struct Sounding {
    Real t;
    Real gap;  // From the farther depth, which defines the crossing.
    Real nearer_depth;
};

FORMULA Sounding sounding_of(In(ScreenRay) ray, Real t, In(Vec2) bounds) {
    Sounding sounding;
    sounding.t = t;
    sounding.gap = ray_gap(ray, t, bounds.y);
    sounding.nearer_depth = bounds.x;
    return sounding;
}

/// Where the gap would vanish if it were linear between a place in front and one behind.
FORMULA Real secant_place(Real front, Real front_gap, In(Sounding) behind) {
    return lerp(behind.t, front, divide(behind.gap, max(behind.gap - front_gap, 1e-9f)));
}

FORMULA Mask is_within_thickness(In(ScreenRay) ray, In(Sounding) sounding, Real thickness) {
    return ray_gap(ray, sounding.t, sounding.nearer_depth + thickness) < 0.0f;
}

/// The shaded picture lacks its own reflections at this stage; without their fallback, a metal would be seen black.
FORMULA Vec4 traced_texel(In(Vec4) color, In(Vec4) fallback, Real confidence, Real roughness) {
    const Real fade = saturate(divide(kRoughestReflection - roughness, kReflectionFadeWidth));
    return Vec4(min(xyz(color) + xyz(fallback), Vec3(kBrightestReflection)), confidence * ease(fade));
}

FORMULA Int composite_radius(Real roughness) { return nearest_int(roughness * kCompositeRadiusGrowth - 0.001f); }

FORMULA Ivec2 axial_offset(int index, Int radius) {
    const Int step_pixels = (index & 1) != 0 ? radius : -radius;
    return index > 1 ? Ivec2(0, step_pixels) : Ivec2(step_pixels, 0);
}

/// `traced` is premultiplied by its confidence.
FORMULA Vec4 composited(In(Vec4) color, In(Uvec4) reflector, In(Vec4) fallback, In(Vec4) traced, float reactivity) {
    const Vec3 reflection = xyz(traced) * reflector_weight(reflector, fallback.w);
    const Vec3 sum = xyz(color) + xyz(fallback) * max(1.0f - traced.w, 0.0f) + reflection;
    return Vec4(sum, color.w + reflection_reactive(reflection, sum, reflector_roughness(reflector), reactivity));
}

END_FORMULAS

// Where a receiver lies in the sun's cascades, and the shapes of the filters that read them. The soft filter is
// Fernando's "Percentage-Closer Soft Shadows" (2005).
#pragma once

#include "common/layout/shadows.h"
#include "common/layout/view.h"
#include "common/shading/shadow_filter.h"

BEGIN_FORMULAS

// In texels. The normal offset grows from half of its figure to all of it as the surface turns from the sun.
constexpr float kSunNormalOffset = 1.0f;
constexpr float kSunDepthBias = 0.25f;
constexpr float kSunSlopeBias = 0.02f;
constexpr float kCheapRadiusTexels = 1.25f;

/// The blocker search takes the receiver's own place and these: a ring that no wide shadow's edge gets past, and two
/// within it for thin shadows.
constexpr uint kBlockerSamples = 8u;
constexpr Float2 kBlockerOffsets[7] = {Float2(1.0f, 0.0f),        Float2(0.309f, 0.951f),  Float2(-0.809f, 0.5878f),
                                       Float2(-0.809f, -0.5878f), Float2(0.309f, -0.951f), Float2(0.3155f, 0.2292f),
                                       Float2(-0.3155f, -0.2292f)};

// Poisson discs of radius 1 with the spread of a uniform disc. Each point also stands for its opposite.
constexpr uint kSoftTaps = 16u;
constexpr Float2 kSoftOffsets[8] = {Float2(0.5064f, 0.6288f),  Float2(-0.7591f, -0.3335f), Float2(0.7753f, -0.0492f),
                                    Float2(0.6497f, -0.4258f), Float2(0.32f, 0.1536f),     Float2(0.3263f, -0.7333f),
                                    Float2(0.1239f, -0.2786f), Float2(0.1232f, 0.7587f)};
constexpr uint kCheapTaps = 8u;
constexpr Float2 kCheapOffsets[4] = {Float2(-0.4304f, 0.6946f), Float2(0.7604f, 0.0009f), Float2(-0.0154f, -0.2748f),
                                     Float2(0.4189f, 0.7092f)};

/// A bilinear tap blurs as much as a disc whose squared radius is this. The taps are drawn in to make up for it, or a
/// narrow penumbra would widen from one cascade to the next.
constexpr float kBilinearRadiusSquared = 0.67f;

FORMULA Vec3 along_sun(In(SunLight) sun, In(Vec3) v) {
    return Vec3(dot3(sun.right, v), dot3(sun.down, v), dot3(sun.towards, v));
}

/// How much of a shadow is left this far from the eye. Distance, unlike depth, stays as it is when the camera turns.
FORMULA Real shadow_strength(In(SunLight) sun, In(View) view, In(Vec3) position, Real depth) {
    const Real distance_ = view.perspective > 0.0f ? norm(position - view.eye) : depth;
    return saturate((sun.shadow_distance - distance_) * sun.fade_per_metre);
}

/// How many texels a point of light space is inside the cascade's usable box. The side towards the sun is open.
FORMULA Real room_in(In(SunLight) sun, In(Vec4) cascade, In(Vec3) in_light) {
    const Vec3 texels = in_light * cascade.w + xyz(cascade);
    return min(sun.usable_half_side - max(abs(texels.x), abs(texels.y)), texels.z);
}

struct CascadeChoice {
    Uint first;  // kCascades if none holds the point.
    Real next_share;
};

FORMULA CascadeChoice choose_cascade(In(SunLight) sun, In(Vec3) in_light) {
    const Vec4 room = Vec4(room_in(sun, sun.cascades[0], in_light), room_in(sun, sun.cascades[1], in_light),
                           room_in(sun, sun.cascades[2], in_light), room_in(sun, sun.cascades[3], in_light));
    const Vec2 own_and_next =
        select(room.x > 0.0f, xy(room),
               select(room.y > 0.0f, Vec2(room.y, room.z), select(room.z > 0.0f, zw(room), Vec2(room.w, 0.0f))));
    CascadeChoice choice;
    choice.first = select(room.x > 0.0f, 0u,
                          select(room.y > 0.0f, 1u, select(room.z > 0.0f, 2u, select(room.w > 0.0f, 3u, kCascades))));
    choice.next_share = select(own_and_next.y > 0.0f, max(1.0f - own_and_next.x * sun.blend_per_texel, 0.0f), 0.0f);
    return choice;
}

FORMULA Vec3 cascade_color(Uint index) {
    return Vec3(select(index == 0u || index == 3u, 1.0f, 0.0f), select(index == 1u || index == 3u, 1.0f, 0.0f),
                select(index == 2u, 1.0f, 0.0f));
}

/// Red, green, blue and yellow, from near to far.
FORMULA Vec3 cascade_colors(In(SunLight) sun, In(Vec3) position) {
    const CascadeChoice choice = choose_cascade(sun, along_sun(sun, position - sun.anchor));
    return lerp(cascade_color(choice.first), cascade_color(choice.first + 1u), choice.next_share);
}

FORMULA Vec4 cascade_at(In(SunLight) sun, Uint index) {
    return select(index < 2u, select(index == 0u, Vec4(sun.cascades[0]), Vec4(sun.cascades[1])),
                  select(index == 2u, Vec4(sun.cascades[2]), Vec4(sun.cascades[3])));
}

/// `normal` is in light space.
FORMULA MapPoint cascade_point(In(SunLight) sun, Uint index, In(Vec4) cascade, In(Vec3) in_light, In(Vec3) normal) {
    const Real secant = select(normal.z > 0.0f, reciprocal(max(normal.z, kLeastShadowCosine)), 0.0f);
    const Real offset = (1.0f - normal.z * normal.z * 0.5f) * kSunNormalOffset;
    const Vec3 texels = in_light * cascade.w + xyz(cascade) + normal * offset;
    const Real depth_slope = secant * kDepthPerTexel;
    MapPoint point;
    point.position = xy(texels) + sun.half_side;
    point.depth = (texels.z + (secant * kSunSlopeBias + kSunDepthBias)) * kDepthPerTexel;
    point.gradient = xy(normal) * -depth_slope;
    point.relief = offset * depth_slope * 0.5f;
    point.first_texel = index * (sun.maps.width * sun.maps.width);
    return point;
}

/// Jimenez's interleaved gradient noise (2014), moved on by the frame's rotation.
FORMULA Real filter_noise(In(SunLight) sun, In(Vec2) pixel) {
    return fraction(fraction(dot2(pixel, Vec2(0.06711056f, 0.00583715f))) * 52.9829189f + sun.rotation);
}

/// A little beyond the widest penumbra that the highest caster could have.
FORMULA Real search_radius(In(SunLight) sun, In(Vec4) cascade, In(Vec3) in_light) {
    const Real widest = max(sun.ceiling - in_light.z, 0.0f) * cascade.w * sun.penumbra_slope;
    return min(widest * 1.25f + 1.5f, kMostPenumbraTexels);
}

/// From the sum of `count` blockers' depths above the receiver.
FORMULA Real penumbra_radius(In(SunLight) sun, Real total_height, Real count) {
    return clamp(divide(total_height * sun.penumbra_slope, max(count, 1.0f) * kDepthPerTexel), kLeastPenumbraTexels,
                 kMostPenumbraTexels);
}

FORMULA Real tap_radius(Real penumbra) { return root(penumbra * penumbra - kBilinearRadiusSquared); }

END_FORMULAS

// The sun, and the shadow maps of the sun and of local lights. A map's texel holds the reversed depth of the caster
// nearest to the light, or 0. Square maps lie one below another in their buffer.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

constexpr uint kCascades = 4u;
constexpr float kLeastPenumbraTexels = 1.0f;
constexpr float kMostPenumbraTexels = 12.0f;
/// A receiver stays this far inside a cascade: the widest filter, its bilinear taps and the normal offset.
constexpr float kCascadeMarginTexels = 15.0f;
constexpr float kCascadeBlendShare = 0.1f;
constexpr float kShadowFadeShare = 0.2f;
/// A cascade's depth is the height above its far plane, in texels, times this. Floats are densest near 0, so a near
/// plane 2^20 texels away costs no precision, and no caster has a say in where it is.
constexpr float kDepthPerTexel = 9.53674316e-7f;

/// Light space is in metres from `anchor`, along `right`, `down` and `towards`.
struct SunLight {
    Float3 towards;
    Float3 illuminance;  // Lux, times its colour.
    ReadR32f maps;
    // A point of light space times w, plus xyz, is in texels from the cascade's centre and above its far plane.
    Float4 cascades[kCascades];
    Float3 right;
    Float3 down;
    Float3 anchor;
    float half_side;         // Of a map, in texels.
    float usable_half_side;  // Less the margin.
    float blend_per_texel;
    float penumbra_slope;  // The tangent of the sun's angular radius.
    float ceiling;         // No caster is higher in light space.
    float shadow_distance;
    float fade_per_metre;
    float rotation;  // Of the filters this frame, in turns.
};

/// The faces of a light's cube, in its own axes, are +Z, +X, -X, +Y, -Y and -Z. It has the first 1, 5 or 6.
constexpr uint kCubeFaces = 6u;
/// A face sees this many texels beyond its share of the cube, so that no filter crosses to another.
constexpr float kFaceBorderTexels = 2.0f;

struct LocalShadow {
    Float3 x_axis;
    uint first_face;
    Float3 y_axis;
    uint face_count;
    Float3 z_axis;
    float texels_per_slope;
    float slope_per_texel;
    Float3 unused;
};
RECORD_BUFFER(LocalShadow)

struct LocalShadows {
    ReadLocalShadow lights;  // Indexed by LightRecord::shadow.
    ReadR32f maps;
    float half_side;
    float near_depth;  // A texel holds this over the caster's distance along the face's axis.
};

END_LAYOUT

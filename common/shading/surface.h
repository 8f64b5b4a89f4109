// A point ready to be lit, and its way into and out of the G-buffer.
#pragma once

#include "common/layout/gbuffer.h"
#include "common/math/packing.h"
#include "common/shading/projection.h"

BEGIN_FORMULAS

/// What a layered material adds to a surface; see pack_layering().
struct PackedLayering {
    Uvec4 coats;
    Uvec4 body;
    Real transmission;  // No surface of the G-buffer has any.
};

/// Directions are in world space and of unit length.
struct Surface {
    Vec2 pixel;  // The pixel's centre.
    Real depth;
    Vec3 position;
    Vec3 outgoing;  // Towards the viewer.
    Vec3 normal;
    Vec3 geometric_normal;
    Vec3 base_color;
    Real roughness;  // Perceptual, as glTF has it.
    Real metallic;
    Real occlusion;
    Uint layers;  // Lighting layers.
    PackedLayering layering;
};

/// Interpolated and mapped normals can face away from the viewer; they are tipped forward to this cosine.
constexpr float kLeastViewCosine = 0.001f;

FORMULA Vec3 facing_normal(In(Vec3) normal, In(Vec3) outgoing) {
    return unit(normal + outgoing * max(kLeastViewCosine - dot3(normal, outgoing), 0.0f));
}

/// Where the point is, with no layers and the rest of its material yet to be set. `normal` may have any length.
FORMULA Surface surface_at(In(View) view, In(Vec2) pixel, Real depth, In(Vec3) normal) {
    Surface surface;
    surface.pixel = pixel;
    surface.depth = depth;
    surface.position = world_from_view(view, view_position(view, pixel, depth));
    surface.outgoing = towards_viewer(view, pixel);
    surface.normal = facing_normal(normal, surface.outgoing);
    surface.layering.coats = Uvec4(0u);
    surface.layering.body = Uvec4(0u);
    surface.layering.transmission = 0.0f;
    return surface;
}

FORMULA Surface unpack_surface(In(View) view, In(Ivec2) pixel, Real depth, In(Uvec2) normals, In(Vec4) albedo,
                               In(Uvec2) finish) {
    const Vec2 roughness_metallic = unpack_unorm16x2(finish.x);
    Surface surface = surface_at(view, pixel_centre(pixel), depth, unpack_loose_direction(normals.x));
    surface.geometric_normal = unpack_direction(normals.y);
    surface.base_color = xyz(albedo);
    surface.roughness = roughness_metallic.x;
    surface.metallic = roughness_metallic.y;
    surface.occlusion = albedo.w;
    surface.layers = finish.y;
    return surface;
}

/// The farthest that a surface is recorded to be.
constexpr float kFarthestSurface = 1e12f;

FORMULA Real linear_depth(In(View) view, float far_depth, Real reversed) {
    return min(select(view.perspective > 0.0f, divide(view.near_depth, reversed), far_depth - far_depth * reversed),
               kFarthestSurface);
}

/// The first three channels of the motion buffer, from a point's two positions in the two frames' view spaces.
FORMULA Vec3 motion_between(In(View) view, In(Vec3) now, In(View) previous_view, In(Vec3) before) {
    const Vec2 shift = (project(previous_view, before) - previous_view.jitter) - (project(view, now) - view.jitter);
    return Vec3(shift, divide(before.z - now.z, max(now.z, 1e-9f)));
}

FORMULA Vec3 sky_motion(In(View) view, In(View) previous_view, In(Vec2) pixel) {
    const Vec3 ray = world_direction(view, view_position(view, pixel, 1.0f));
    return Vec3(xy(motion_between(view, view_direction(view, ray), previous_view, view_direction(previous_view, ray))),
                0.0f);
}

END_FORMULAS

#include "common/layout/passes/surfaces.h"

#include "common/shading/surface.h"
#include "reference/lib/appearance.h"
#include "reference/lib/motion.h"

BEGIN_FORMULAS

namespace {

struct Texels {
    Uvec2 normals;
    Vec4 albedo;
    Uvec2 finish;
    Vec4 emission;
    Vec4 motion;
};

FORMULA Uvec4 merge(Mask mask, const Uvec4& a, const Uvec4& b) {
    return {select(mask, a.x, b.x), select(mask, a.y, b.y), select(mask, a.z, b.z), select(mask, a.w, b.w)};
}

/// Also fills the `active` lanes of `layers`, if the material has any.
FORMULA Texels evaluate(const Surfaces& pass, const Vec2& centre, const Instance& instance, Uint id, Mask active,
                        PackedLayering& layers) {
    const Uvec4 indices = load_indices(pass.geometry, instance, id);
    const Triangle triangle = load_triangle(pass.geometry, instance, indices);
    const Barycentrics at = barycentrics_at(clip_position(pass.raster_view, instance, triangle.a.position),
                                            clip_position(pass.raster_view, instance, triangle.b.position),
                                            clip_position(pass.raster_view, instance, triangle.c.position), centre);
    TRACE(instance.material);
    TRACE(at.weights);
    const Orientation orientation = orient(instance, triangle, at.weights, towards_viewer(pass.view, centre));
    TRACE(orientation.normal);
    const Vec4 motion =
        surface_motion(pass.geometry, pass.view, pass.previous_view, instance, indices, triangle, at.weights);
    TRACE(motion);
    Appearance appearance = appearance_at(pass.materials, instance, triangle, at, orientation, pass.texture_taps,
                                          pass.inverse_texture_taps, active);
    TRACE(appearance.base_color);
    TRACE(appearance.normal);
    const uint flags = element(pass.materials.records, instance.material).flags;
    if ((flags & kMaterialLayered) != 0) {
        const Layering layering = layering_at(pass.materials, instance, triangle, at, orientation, pass.texture_taps,
                                              pass.inverse_texture_taps, active);
        appearance.emissive *= glow_through_clearcoat(layering, towards_viewer(pass.view, centre));
        const PackedLayering stored = pack_layering(layering);
        layers = {merge(active, stored.coats, layers.coats), merge(active, stored.body, layers.body)};
    }
    const bool unlit = (flags & kMaterialUnlit) != 0;
    return {.normals = {pack_direction(appearance.normal), pack_direction(orientation.geometric_normal)},
            .albedo = {xyz(appearance.base_color), appearance.occlusion},
            .finish = {pack_unorm16x2(Vec2(appearance.roughness, appearance.metallic)), instance.layers},
            .emission =
                unlit ? Vec4(xyz(appearance.base_color), 0.0f) : Vec4(appearance.emissive * pass.view.exposure, 1.0f),
            .motion = motion};
}

FORMULA Texels merge(Mask mask, const Texels& a, const Texels& b) {
    return {{select(mask, a.normals.x, b.normals.x), select(mask, a.normals.y, b.normals.y)},
            select(mask, a.albedo, b.albedo),
            {select(mask, a.finish.x, b.finish.x), select(mask, a.finish.y, b.finish.y)},
            select(mask, a.emission, b.emission),
            select(mask, a.motion, b.motion)};
}

}  // namespace

void run(const Surfaces& pass) {
    for_each_pixel(pass.depth, [&](const Pixel& pixel) {
        const Uvec2 visible = load(pass.visibility, pixel);
        const Vec2 centre = pixel_centre(pixel);
        const Mask covered = visible.y != 0u;
        const Uint id = visible.x;
        TRACE(id);
        Texels texels;
        PackedLayering layers;
        if (!all(covered)) texels.motion = Vec4(sky_motion(pass.view, pass.previous_view, centre), 0.0f);
        for_each_distinct(instance_of(pass.geometry, id), covered, [&](uint index, Mask lanes) {
            const Instance& instance = element(pass.geometry.instances, index);
            texels = merge(lanes,
                           evaluate(pass, centre, instance, select(lanes, id, instance.first_triangle), lanes, layers),
                           texels);
        });
        store(pass.depth, pixel,
              select(covered, linear_depth(pass.view, pass.far_depth, as_real(visible.y)), kSkyDepth));
        store(pass.normals, pixel, texels.normals);
        store(pass.albedo, pixel, texels.albedo);
        store(pass.finish, pixel, texels.finish);
        store(pass.emission, pixel, texels.emission);
        store(pass.motion, pixel, texels.motion);
        if ((pass.features & kLightingLayers) == 0) return;
        store(pass.coats, pixel, layers.coats);
        store(pass.body, pixel, layers.body);
    });
}

END_FORMULAS

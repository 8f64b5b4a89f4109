#include "common/layout/passes/surfaces.h"

#include "common/shading/surface.h"
#include "reference/lib/appearance.h"

BEGIN_FORMULAS

namespace {

struct Texels {
    Uvec2 normals;
    Vec4 albedo;
    Uvec2 finish;
    Vec4 emission;
    Vec4 motion;
};

FORMULA Vec4 surface_motion(const Surfaces& pass, const Instance& instance, const Uvec4& indices,
                            const Triangle& triangle, const Vec3& weights) {
    const Vec3 local = interpolate(weights, triangle.a.position, triangle.b.position, triangle.c.position);
    Vec3 previous_local = local;
    if (instance.previous_first_vertex != instance.first_vertex) {
        const auto position = [&](Uint index) {
            return gather(pass.geometry.vertices, index + instance.previous_first_vertex, &Vertex::position);
        };
        previous_local = interpolate(weights, position(indices.x), position(indices.y), position(indices.z));
    }
    const Vec3 now = view_direction(pass.view, transform_point(instance.world_from_object, local, pass.view.eye));
    const Vec3 before = view_direction(pass.previous_view, transform_point(instance.previous_world_from_object,
                                                                           previous_local, pass.previous_view.eye));
    return {motion_between(pass.view, now, pass.previous_view, before),
            (instance.flags & kInstanceMoved) != 0 ? 1.0f : 0.0f};
}

FORMULA Texels evaluate(const Surfaces& pass, const Vec2& centre, const Instance& instance, Uint id, Mask active) {
    const Uvec4 indices = load_indices(pass.geometry, instance, id);
    const Triangle triangle = load_triangle(pass.geometry, instance, indices);
    const Barycentrics at = barycentrics_at(clip_position(pass.raster_view, instance, triangle.a.position),
                                            clip_position(pass.raster_view, instance, triangle.b.position),
                                            clip_position(pass.raster_view, instance, triangle.c.position), centre);
    TRACE(instance.material);
    TRACE(at.weights);
    const Orientation orientation = orient(instance, triangle, at.weights, towards_viewer(pass.view, centre));
    TRACE(orientation.normal);
    const Vec4 motion = surface_motion(pass, instance, indices, triangle, at.weights);
    TRACE(motion);
    const Appearance appearance = appearance_at(pass.materials, instance, triangle, at, orientation, pass.texture_taps,
                                                pass.inverse_texture_taps, active);
    TRACE(appearance.base_color);
    TRACE(appearance.normal);
    const bool unlit = (element(pass.materials.records, instance.material).flags & kMaterialUnlit) != 0;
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
        if (!all(covered)) texels.motion = Vec4(sky_motion(pass.view, pass.previous_view, centre), 0.0f);
        for_each_distinct(instance_of(pass.geometry, id), covered, [&](uint index, Mask lanes) {
            const Instance& instance = element(pass.geometry.instances, index);
            texels = merge(lanes, evaluate(pass, centre, instance, select(lanes, id, instance.first_triangle), lanes),
                           texels);
        });
        store(pass.depth, pixel,
              select(covered, linear_depth(pass.view, pass.far_depth, as_real(visible.y)), kSkyDepth));
        store(pass.normals, pixel, texels.normals);
        store(pass.albedo, pixel, texels.albedo);
        store(pass.finish, pixel, texels.finish);
        store(pass.emission, pixel, texels.emission);
        store(pass.motion, pixel, texels.motion);
    });
}

END_FORMULAS

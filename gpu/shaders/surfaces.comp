#include "common/layout/passes/surfaces.h"
#include "common/shading/surface.h"
#include "lib/pass.glsl"

PIXEL_PASS(Surfaces)

#include "lib/appearance.glsl"

vec3 previous_position(const Instance instance, uint index) {
    return element(pass.geometry.vertices, index + instance.previous_first_vertex).position;
}

vec4 surface_motion(const Instance instance, uvec3 indices, const Triangle triangle, vec3 weights) {
    const vec3 local = interpolate(weights, triangle.a.position, triangle.b.position, triangle.c.position);
    vec3 previous_local = local;
    if (instance.previous_first_vertex != instance.first_vertex) {
        previous_local = interpolate(weights, previous_position(instance, indices.x),
                                     previous_position(instance, indices.y), previous_position(instance, indices.z));
    }
    const vec3 now = view_direction(pass.view, transform_point(instance.world_from_object, local, pass.view.eye));
    const vec3 before = view_direction(
        pass.previous_view, transform_point(instance.previous_world_from_object, previous_local, pass.previous_view.eye));
    return vec4(motion_between(pass.view, now, pass.previous_view, before),
                (instance.flags & kInstanceMoved) != 0u ? 1.0f : 0.0f);
}

void store_sky(ivec2 pixel) {
    store(pass.depth, pixel, kSkyDepth);
    store(pass.normals, pixel, uvec2(0u));
    store(pass.albedo, pixel, vec4(0.0f));
    store(pass.finish, pixel, uvec2(0u));
    store(pass.emission, pixel, vec4(0.0f));
    store(pass.motion, pixel, vec4(sky_motion(pass.view, pass.previous_view, pixel_centre(pixel)), 0.0f));
}

void run(ivec2 pixel) {
    const uvec2 visible = load(pass.visibility, pixel);
    const vec2 centre = pixel_centre(pixel);
    const uint id = visible.x;
    TRACE(id);
    if (visible.y == 0u) {
        store_sky(pixel);
        return;
    }
    store(pass.depth, pixel, linear_depth(pass.view, pass.far_depth, as_real(visible.y)));

    const Instance instance = element(pass.geometry.instances, instance_of(id));
    const uvec3 indices = load_indices(instance, id);
    const Triangle triangle = load_triangle(instance, indices);
    const Barycentrics at = barycentrics_at(clip_position(pass.raster_view, instance, triangle.a.position),
                                            clip_position(pass.raster_view, instance, triangle.b.position),
                                            clip_position(pass.raster_view, instance, triangle.c.position), centre);
    TRACE(instance.material);
    TRACE(at.weights);
    const Orientation orientation = orient(instance, triangle, at.weights, towards_viewer(pass.view, centre));
    TRACE(orientation.normal);
    const vec4 motion = surface_motion(instance, indices, triangle, at.weights);
    TRACE(motion);
    store(pass.motion, pixel, motion);

    const Appearance appearance =
        appearance_at(instance, triangle, at, orientation, pass.texture_taps, pass.inverse_texture_taps);
    TRACE(appearance.base_color);
    TRACE(appearance.normal);
    const bool unlit = (element(pass.materials.records, instance.material).flags & kMaterialUnlit) != 0u;
    store(pass.normals, pixel, uvec2(pack_direction(appearance.normal), pack_direction(orientation.geometric_normal)));
    store(pass.albedo, pixel, vec4(appearance.base_color.rgb, appearance.occlusion));
    store(pass.finish, pixel, uvec2(pack_unorm16x2(vec2(appearance.roughness, appearance.metallic)), instance.layers));
    store(pass.emission, pixel,
          unlit ? vec4(appearance.base_color.rgb, 0.0f) : vec4(appearance.emissive * pass.view.exposure, 1.0f));
}

#include "common/layout/passes/surfaces.h"
#include "common/shading/surface.h"
#include "lib/pass.glsl"

PIXEL_PASS(Surfaces)

#include "lib/appearance.glsl"
#include "lib/motion.glsl"

const bool kHasLayers = (kFeatures & kLightingLayers) != 0u;

void store_layering(ivec2 pixel, uvec4 coats, uvec4 body) {
    if (!kHasLayers) return;
    store(pass.coats, pixel, coats);
    store(pass.body, pixel, body);
}

void store_sky(ivec2 pixel) {
    store(pass.depth, pixel, kSkyDepth);
    store(pass.normals, pixel, uvec2(0u));
    store(pass.albedo, pixel, vec4(0.0f));
    store(pass.finish, pixel, uvec2(0u));
    store(pass.emission, pixel, vec4(0.0f));
    store_layering(pixel, uvec4(0u), uvec4(0u));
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
    const vec4 motion = surface_motion(pass.view, instance, indices, triangle, at.weights);
    TRACE(motion);
    store(pass.motion, pixel, motion);

    Appearance appearance =
        appearance_at(instance, triangle, at, orientation, pass.texture_taps, pass.inverse_texture_taps);
    TRACE(appearance.base_color);
    TRACE(appearance.normal);
    const uint flags = element(pass.materials.records, instance.material).flags;
    if (kHasLayers && (flags & kMaterialLayered) != 0u) {
        const Layering layering =
            layering_at(instance, triangle, at, orientation, pass.texture_taps, pass.inverse_texture_taps);
        appearance.emissive *= glow_through_clearcoat(layering, towards_viewer(pass.view, centre));
        const PackedLayering stored = pack_layering(layering);
        store_layering(pixel, stored.coats, stored.body);
    } else {
        store_layering(pixel, uvec4(0u), uvec4(0u));
    }
    const bool unlit = (flags & kMaterialUnlit) != 0u;
    store(pass.normals, pixel, uvec2(pack_direction(appearance.normal), pack_direction(orientation.geometric_normal)));
    store(pass.albedo, pixel, vec4(appearance.base_color.rgb, appearance.occlusion));
    store(pass.finish, pixel, uvec2(pack_unorm16x2(vec2(appearance.roughness, appearance.metallic)), instance.layers));
    store(pass.emission, pixel,
          unlit ? vec4(appearance.base_color.rgb, 0.0f) : vec4(appearance.emissive * pass.view.exposure, 1.0f));
}

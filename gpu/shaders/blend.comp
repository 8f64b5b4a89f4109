#include "common/layout/blend_bins.h"
#include "common/layout/passes/blend.h"
#include "common/shading/veils.h"
#include "lib/pass.glsl"

GROUP_PASS(Blend, kBlendThreads)

#include "lib/appearance.glsl"
#include "lib/blend_bins.glsl"
#include "lib/lighting.glsl"
#include "lib/motion.glsl"

const bool kTransmits = (kFeatures & kBlendTransmits) != 0u;

Veil veil_at(ivec2 pixel, uint id, float depth) {
    const View view = pass.lighting.view;
    const RasterView raster_view = element(pass.raster.views, 0u);
    const vec2 centre = pixel_centre(pixel);
    const Instance instance = element(pass.geometry.instances, instance_of(id));
    const MaterialRecord material = element(pass.materials.records, instance.material);
    const LayerRecord record = element(pass.materials.layers, instance.material);
    const uvec3 indices = load_indices(instance, id);
    const Triangle triangle = load_triangle(instance, indices);
    const Barycentrics at = barycentrics_at(clip_position(raster_view, instance, triangle.a.position),
                                            clip_position(raster_view, instance, triangle.b.position),
                                            clip_position(raster_view, instance, triangle.c.position), centre);
    const Orientation orientation = orient(instance, triangle, at.weights, towards_viewer(view, centre));
    const float drift =
        norm(surface_motion(view, instance, indices, triangle, at.weights).xy - load(pass.motion, pixel).xy);
    const Appearance appearance =
        appearance_at(instance, triangle, at, orientation, pass.texture_taps, pass.inverse_texture_taps);
    const float alpha = veil_alpha(instance, material, record, appearance.base_color.w, orientation.side);
    TRACE(alpha);
    if ((material.flags & kMaterialUnlit) != 0u || alpha <= 0.0f)
        return plain_veil(depth, alpha, appearance.base_color.rgb, drift);

    Surface surface = veil_surface(view, centre, depth, appearance, orientation, instance.layers);
    vec3 glow = appearance.emissive;
    float thickness = 0.0f;
    if (kHasLayers && (material.flags & kMaterialLayered) != 0u) {
        const Layering layering =
            layering_at(instance, triangle, at, orientation, pass.texture_taps, pass.inverse_texture_taps);
        surface.layering = pack_layering(layering);
        glow *= glow_through_clearcoat(layering, surface.outgoing);
        thickness = world_thickness(instance, layering.thickness);
    }
    const Brdf brdf = brdf_at(surface);
    const vec3 direct = direct_light(surface, brdf, rect_light(surface, brdf), 1.0f);
    const AmbientLight ambient = ambient_light(surface, brdf);
    const vec3 indirect =
        ambient.diffuse * ambient.diffuse_weight + ambient.specular * ambient.specular_weight + ambient.coats;
    const Veil veil = plain_veil(depth, alpha, (direct + indirect + glow) * view.exposure, drift);
    if (!kTransmits || record.transmission <= 0.0f) return veil;
    return with_transmission(veil, view, surface, record, brdf.lobes.clear_albedo, thickness);
}

vec4 sample_level(vec2 pixel, int level) {
    return sample_corners(pass.backdrop, backdrop_cell(size_of(pass.opaque), pixel, level));
}

vec4 sample_backdrop(vec2 pixel, float blur) {
    const float level = backdrop_level(blur, pass.backdrop_levels);
    const vec4 finer = sample_level(pixel, to_int(level));
    if (fraction(level) <= 0.0f) return finer;
    return lerp(finer, sample_level(pixel, to_int(level) + 1), fraction(level));
}

vec3 seen_through(const VeilStack stack, vec2 centre) {
    const View view = pass.lighting.view;
    const vec2 source = bent_pixel(stack, view, centre, sample_level(centre + stack.shift, 0).w);
    vec4 seen = vec4(0.0f);
    for (uint i = 0u; i <= kBlurRefinements; ++i) seen = sample_backdrop(source, blur_pixels(stack, view, seen.w));
    TRACE(source);
    TRACE(seen);
    return seen.rgb;
}

void composite(ivec2 pixel, uint thread) {
    // What lies in the opaque surface's own plane is drawn, as a decal wants.
    const uint64_t farther = packUint2x32(uvec2(0xffffffffu, max(load(pass.visibility, pixel).y, 1u) - 1u));
    uint64_t fragment = ~0ul;
    VeilStack stack = no_veils();
    for (uint slot = 0u; is_see_through(stack); slot = (slot + 1u) % kBatchFragments) {
        if (slot == 0u) find_fragments(pixel, farther, fragment, thread);
        fragment = batch[slot][thread];
        if (fragment == 0ul) break;
        const uint id = unpackUint2x32(fragment).x;
        const float depth = linear_depth(pass.lighting.view, pass.far_depth, as_real(unpackUint2x32(fragment).y));
        TRACE(id);
        TRACE(depth);
        const Veil veil = veil_at(pixel, id, depth);
        TRACE(veil.light);
        TRACE(veil.transmittance);
        if (veil.alpha > 0.0f) stack = with_veil(stack, veil);
    }
    const vec3 behind_glass = kTransmits && is_bent(stack) ? seen_through(stack, pixel_centre(pixel)) : vec3(0.0f);
    store(pass.color, pixel, over_opaque(stack, load(pass.opaque, pixel), behind_glass));
    store(pass.coverage, pixel, 1.0f - stack.straight);
}

void run(uint group, uint thread) {
    if (kStage != kBlendComposite) {
        bin_triangles(group, thread);
        return;
    }
    const uint columns = (pass.color.width - 1u) / kBlendTileWidth + 1u;
    const uvec2 pixel = uvec2(group % columns, group / columns) * uvec2(kBlendTileWidth, kBlendTileHeight) +
                        uvec2(thread % kBlendTileWidth, thread / kBlendTileWidth);
    if (any(greaterThanEqual(pixel, picture_size()))) return;
    TRACE_ITEM(ivec2(pixel));
    composite(ivec2(pixel), thread);
}

// Evaluates a material of `pass.materials` with its textures.
#pragma once

#include "common/shading/layering.h"
#include "lib/textures.glsl"
#include "lib/triangles.glsl"

Appearance appearance_at(const Instance instance, const Triangle triangle, const Barycentrics at,
                         const Orientation orientation, float taps, float inverse_taps) {
    const MaterialRecord material = element(pass.materials.records, instance.material);
    Appearance appearance = untextured(material, vertex_color(instance, triangle, at.weights), orientation.normal);
    for (uint i = 0u; i < material.map_count; ++i) {
        const MapRecord map = element(pass.materials.maps, material.first_map + i);
        const Footprint footprint = footprint_of(map, map_coordinates(map, triangle, at), taps, inverse_taps);
        const vec4 texel = sample_map(map, footprint);
        TRACE(footprint.level);
        TRACE(footprint.taps);
        TRACE(texel);
        if (map.kind == kMapNormal) {
            appearance.normal = mapped_normal(tangent_frame(instance, triangle, at.weights, orientation, map), texel,
                                              material.normal_scale);
        } else {
            appearance = with_map(appearance, material, map.kind, texel);
        }
    }
    return appearance;
}

// For a material with kMaterialLayered.
Layering layering_at(const Instance instance, const Triangle triangle, const Barycentrics at,
                     const Orientation orientation, float taps, float inverse_taps) {
    const MaterialRecord material = element(pass.materials.records, instance.material);
    const LayerRecord record = element(pass.materials.layers, instance.material);
    Layering layering = untextured_layering(record, orientation.normal);
    for (uint i = 0u; i < material.layer_map_count; ++i) {
        const MapRecord map = element(pass.materials.maps, material.first_map + material.map_count + i);
        const vec4 layer_texel =
            sample_map(map, footprint_of(map, map_coordinates(map, triangle, at), taps, inverse_taps));
        TRACE(layer_texel);
        if (map.kind == kMapClearcoatNormal) {
            layering.clearcoat_normal = mapped_normal(tangent_frame(instance, triangle, at.weights, orientation, map),
                                                      layer_texel, record.clearcoat_normal_scale);
        } else {
            layering = with_layer_map(layering, record, map.kind, layer_texel);
        }
    }
    if (record.anisotropy <= 0.0f) return layering;
    const MapRecord map = element(pass.materials.maps, record.tangent_map);
    return with_tangent_frame(layering, tangent_frame(instance, triangle, at.weights, orientation, map));
}

#include "reference/lib/appearance.h"

BEGIN_FORMULAS

Layering layering_at(const Materials& materials, const Instance& instance, const Triangle& triangle,
                     const Barycentrics& at, const Orientation& orientation, float taps, float inverse_taps,
                     Mask active) {
    const MaterialRecord& material = element(materials.records, instance.material);
    const LayerRecord& record = element(materials.layers, instance.material);
    Layering layering = untextured_layering(record, orientation.normal);
    for (uint i = 0; i < material.layer_map_count; ++i) {
        const uint index = material.first_map + material.map_count + i;
        const MapRecord& map = element(materials.maps, index);
        const Vec4 layer_texel = sample_maps(
            materials, index, 1, footprint_of(map, map_coordinates(map, triangle, at), taps, inverse_taps), active)[0];
        TRACE(layer_texel);
        if (map.kind == kMapClearcoatNormal) {
            layering.clearcoat_normal = mapped_normal(tangent_frame(instance, triangle, at.weights, orientation, map),
                                                      layer_texel, record.clearcoat_normal_scale);
        } else {
            layering = with_layer_map(layering, record, map.kind, layer_texel);
        }
    }
    if (record.anisotropy <= 0) return layering;
    const MapRecord& map = element(materials.maps, record.tangent_map);
    return with_tangent_frame(layering, tangent_frame(instance, triangle, at.weights, orientation, map));
}

END_FORMULAS

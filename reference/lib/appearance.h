// Evaluates a material with its textures. All lanes are in the same instance.
#pragma once

#include "common/shading/layering.h"
#include "reference/lib/textures.h"
#include "reference/lib/triangles.h"

BEGIN_FORMULAS

FORMULA Appearance appearance_at(const Materials& materials, const Instance& instance, const Triangle& triangle,
                                 const Barycentrics& at, const Orientation& orientation, float taps, float inverse_taps,
                                 Mask active) {
    const MaterialRecord& material = element(materials.records, instance.material);
    Appearance appearance = untextured(material, vertex_color(instance, triangle, at.weights), orientation.normal);
    for (uint i = 0; i < material.map_count; ++i) {
        const MapRecord& map = element(materials.maps, material.first_map + i);
        const Footprint footprint = footprint_of(map, map_coordinates(map, triangle, at), taps, inverse_taps);
        const Vec4 texel = sample_map(materials, map, footprint, active);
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

/// For a material with kMaterialLayered.
Layering layering_at(const Materials& materials, const Instance& instance, const Triangle& triangle,
                     const Barycentrics& at, const Orientation& orientation, float taps, float inverse_taps,
                     Mask active);

END_FORMULAS

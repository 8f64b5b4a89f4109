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
    Footprint footprint{};
    BundleTexels texels;
    for (uint i = 0; i < material.map_count; ++i) {
        const MapRecord& map = element(materials.maps, material.first_map + i);
        if (map.bundle > 0) {
            footprint = footprint_of(map, map_coordinates(map, triangle, at), taps, inverse_taps);
            texels = sample_maps(materials, material.first_map + i, map.bundle, footprint, active);
        } else {
            texels = {texels[1], texels[2], texels[2]};
        }
        const Vec4 texel = texels[0];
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

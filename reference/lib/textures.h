// Reads textures. All lanes read the same map.
#pragma once

#include "common/shading/texture.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

FORMULA Uvec4 load_quad(const Materials& materials, Uint level_offset, const TexelQuad& quad) {
    const Uvec4 at = quad.offsets + level_offset;
    return {load_bits(materials.texels, at.x), load_bits(materials.texels, at.y), load_bits(materials.texels, at.z),
            load_bits(materials.texels, at.w)};
}

/// Linear values, filtered over the footprint. Lanes that are not `active` get anything finite.
Vec4 sample_map(const Materials& materials, const MapRecord& map, const Footprint& footprint, Mask active);

END_FORMULAS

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

using BundleTexels = std::array<Vec4, kMostBundledMaps>;

/// Filters `count` maps from `index` on, which share the footprint. Lanes that are not `active` get anything finite.
BundleTexels sample_maps(const Materials& materials, uint index, uint count, const Footprint& footprint, Mask active);

END_FORMULAS

// Reads textures from `pass.materials`.
#pragma once

#include "common/shading/texture.h"

uvec4 load_quad(uint level_offset, TexelQuad quad) {
    const uvec4 at = quad.offsets + level_offset;
    return uvec4(load_bits(pass.materials.texels, at.x), load_bits(pass.materials.texels, at.y),
                 load_bits(pass.materials.texels, at.z), load_bits(pass.materials.texels, at.w));
}

vec4 sample_map(const MapRecord map, const Footprint footprint) {
    const bool srgb = (map.flags & kSampleSrgb) != 0u;
    const uint levels = footprint.coarser_share > 0.0f ? 2u : 1u;
    vec4 sum = vec4(0.0f);
    for (uint coarser = 0u; coarser < levels; ++coarser) {
        const float share = coarser == 0u ? 1.0f - footprint.coarser_share : footprint.coarser_share;
        const uint level = footprint.level + coarser;
        const uint level_offset = load(pass.materials.level_offsets, level + map.first_level);
        for (uint tap = 0u; tap < footprint.taps; ++tap) {
            const vec2 uv = wrap_coordinates(map, footprint.first + footprint.spacing * to_real(tap));
            const TexelQuad quad = texel_quad(map, uv, level, footprint.nearest);
            const float weight = share * footprint.tap_weight;
            sum += weigh_quad(load_quad(level_offset, quad), bilinear_weights(quad.share, weight), srgb);
        }
    }
    return decode_filtered(sum, srgb);
}

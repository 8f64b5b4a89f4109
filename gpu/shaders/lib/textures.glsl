// Reads textures from `pass.materials`.
#pragma once

#include "common/shading/texture.h"

uvec4 load_quad(uint level_offset, TexelQuad quad) {
    const uvec4 at = quad.offsets + level_offset;
    return uvec4(load_bits(pass.materials.texels, at.x), load_bits(pass.materials.texels, at.y),
                 load_bits(pass.materials.texels, at.z), load_bits(pass.materials.texels, at.w));
}

// Filters `count` maps from `index` on, which share the footprint.
void sample_maps(uint index, uint count, const Footprint footprint, out vec4 texels[kMostBundledMaps]) {
    const MapRecord map = element(pass.materials.maps, index);
    const bool srgb = (map.flags & kSampleSrgb) != 0u;
    const uint levels = footprint.coarser_share > 0.0f ? 2u : 1u;
    [[unroll]] for (uint i = 0u; i < kMostBundledMaps; ++i) texels[i] = vec4(0.0f);
    for (uint coarser = 0u; coarser < levels; ++coarser) {
        const float share = coarser == 0u ? 1.0f - footprint.coarser_share : footprint.coarser_share;
        const uint level = footprint.level + coarser;
        uint level_offsets[kMostBundledMaps];
        [[unroll]] for (uint i = 0u; i < kMostBundledMaps; ++i) {
            const uint first_level = element(pass.materials.maps, index + min(i, count - 1u)).first_level;
            level_offsets[i] = load(pass.materials.level_offsets, level + first_level);
        }
        for (uint tap = 0u; tap < footprint.taps; ++tap) {
            const vec2 uv = wrap_coordinates(map, footprint.first + footprint.spacing * to_real(tap));
            const TexelQuad quad = texel_quad(map, uv, level, footprint.nearest);
            const vec4 weights = bilinear_weights(quad.share, share * footprint.tap_weight);
            // All the loads are under way before any is needed.
            uvec4 words[kMostBundledMaps];
            [[unroll]] for (uint i = 0u; i < kMostBundledMaps; ++i) words[i] = load_quad(level_offsets[i], quad);
            [[unroll]] for (uint i = 0u; i < kMostBundledMaps; ++i) {
                if (i < count) texels[i] += weigh_quad(words[i], weights, srgb && i == 0u);
            }
        }
    }
    [[unroll]] for (uint i = 0u; i < kMostBundledMaps; ++i) texels[i] = decode_filtered(texels[i], srgb && i == 0u);
}

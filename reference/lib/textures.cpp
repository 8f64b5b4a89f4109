#include "reference/lib/textures.h"

BEGIN_FORMULAS

namespace {

/// load_quad(), in half the reads where each row's two texels are neighbours, as they are but at a seam.
FORMULA Uvec4 load_rows(const Materials& materials, Uint level_offset, const TexelQuad& quad) {
    const auto row = [&](Uint offset) __attribute__((always_inline)) {
        return gather_words<2, 1>(materials.texels.data()->words, held_inside(materials.texels, offset + level_offset));
    };
    const auto top = row(quad.offsets.x);
    const auto bottom = row(quad.offsets.z);
    return {top[0], top[1], bottom[0], bottom[1]};
}

}  // namespace

BundleTexels sample_maps(const Materials& materials, uint index, uint count, const Footprint& footprint, Mask active) {
    const MapRecord& map = element(materials.maps, index);
    const bool srgb = (map.flags & kSampleSrgb) != 0;
    const uint levels = any(active && footprint.coarser_share > 0.0f) ? 2 : 1;
    count = min(count, kMostBundledMaps);
    BundleTexels texels;
    for (uint coarser = 0; coarser < levels; ++coarser) {
        const Real share = coarser == 0 ? 1.0f - footprint.coarser_share : footprint.coarser_share;
        const Uint level = min(footprint.level + coarser, map.last_level);
        std::array<Uint, kMostBundledMaps> level_offsets{};
        for (uint i = 0; i < count; ++i)
            level_offsets[i] = load(materials.level_offsets, level + element(materials.maps, index + i).first_level);
        const uint taps = largest_lane(footprint.taps, active && share > 0.0f);
        for (uint tap = 0; tap < taps; ++tap) {
            const Vec2 uv = wrap_coordinates(map, footprint.first + footprint.spacing * to_real(tap));
            const TexelQuad quad = texel_quad(map, uv, level, footprint.nearest);
            // A lane that has taken all its taps adds zeros.
            const Vec4 weights =
                bilinear_weights(quad.share, select(tap < footprint.taps, share * footprint.tap_weight, 0.0f));
            const bool seamless = all(quad.offsets.y == quad.offsets.x + 1u);
            for (uint i = 0; i < count; ++i) {
                const Uvec4 words = seamless ? load_rows(materials, level_offsets[i], quad)
                                             : load_quad(materials, level_offsets[i], quad);
                texels[i] += srgb && i == 0 ? weigh_quad(words, weights, true) : weigh_quad(words, weights, false);
            }
        }
    }
    for (uint i = 0; i < count; ++i) texels[i] = decode_filtered(texels[i], srgb && i == 0);
    return texels;
}

END_FORMULAS

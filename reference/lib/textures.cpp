#include "reference/lib/textures.h"

BEGIN_FORMULAS

namespace {

template <bool kSrgb>
Vec4 filter(const Materials& materials, const MapRecord& map, const Footprint& footprint, Mask active) {
    const uint levels = any(active && footprint.coarser_share > 0.0f) ? 2 : 1;
    Vec4 sum(0.0f);
    for (uint coarser = 0; coarser < levels; ++coarser) {
        const Real share = coarser == 0 ? 1.0f - footprint.coarser_share : footprint.coarser_share;
        const Uint level = min(footprint.level + coarser, map.last_level);
        const Uint level_offset = load(materials.level_offsets, level + map.first_level);
        const uint taps = largest_lane(footprint.taps, active && share > 0.0f);
        for (uint tap = 0; tap < taps; ++tap) {
            const Vec2 uv = wrap_coordinates(map, footprint.first + footprint.spacing * to_real(tap));
            const TexelQuad quad = texel_quad(map, uv, level, footprint.nearest);
            // A lane that has taken all its taps adds zeros.
            const Real weight = select(tap < footprint.taps, share * footprint.tap_weight, 0.0f);
            sum += weigh_quad(load_quad(materials, level_offset, quad), bilinear_weights(quad.share, weight), kSrgb);
        }
    }
    return decode_filtered(sum, kSrgb);
}

}  // namespace

Vec4 sample_map(const Materials& materials, const MapRecord& map, const Footprint& footprint, Mask active) {
    return (map.flags & kSampleSrgb) != 0 ? filter<true>(materials, map, footprint, active)
                                          : filter<false>(materials, map, footprint, active);
}

END_FORMULAS

#include "common/layout/passes/prefilter.h"
#include "lib/atlas.glsl"
#include "lib/pass.glsl"

PIXEL_PASS(Prefilter)

void run(ivec2 pixel) {
    const uint map = uint(pixel.y) / pass.atlas.rows;
    const uint row = uint(pixel.y) - map * pass.atlas.rows;
    uint level = 0u;
    while (level_row(pass.atlas, level + 1u) <= row) ++level;
    const uint side = level_side(pass.atlas, level);
    if (uint(pixel.x) > side) {
        store(pass.filtered, pixel, vec4(0.0f));
        return;
    }
    const vec2 texel = vec2(to_real(pixel.x), to_real(row - level_row(pass.atlas, level)));
    const Basis basis = basis_around(unit(texel_point(texel, side)));
    vec4 sum = vec4(0.0f);
    for (uint i = 0u; i < pass.sample_counts[level]; ++i) {
        const vec4 tap = load(pass.samples, level * pass.samples.width + i);
        sum +=
            vec4(sample_atlas(pass.source, pass.source_atlas, out_of_basis(basis, tap.xyz), tap.w, map), 1.0f) * tap.z;
    }
    TRACE(sum);
    store(pass.filtered, pixel, vec4(sum.rgb * reciprocal(sum.w), 1.0f));
}

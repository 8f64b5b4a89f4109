#include "common/layout/passes/prefilter.h"
#include "lib/atlas.glsl"
#include "lib/pass.glsl"

PIXEL_PASS(Prefilter)

void run(ivec2 pixel) {
    const Basis basis = basis_around(unit(texel_point(to_real(pixel), level_side(pass.atlas, pass.level))));
    vec4 sum = vec4(0.0f);
    for (uint i = 0u; i < pass.samples.width; ++i) {
        const vec4 tap = load(pass.samples, i);
        sum += vec4(sample_atlas(pass.source, pass.source_atlas, out_of_basis(basis, tap.xyz), tap.w, 0u), 1.0f) * tap.z;
    }
    TRACE(sum);
    const ivec2 place = pixel + ivec2(pass.first_column, level_row(pass.atlas, pass.level));
    store(pass.filtered, place, vec4(sum.rgb * reciprocal(sum.w), 1.0f));
}

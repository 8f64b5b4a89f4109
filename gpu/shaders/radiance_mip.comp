#include "common/layout/passes/radiance_mip.h"
#include "common/shading/atlas.h"
#include "lib/pass.glsl"

PIXEL_PASS(RadianceMip)

void run(ivec2 pixel) {
    const uint map = uint(pixel.y) / pass.extent.x;
    const ivec2 place = ivec2(pixel.x, uint(pixel.y) - map * pass.extent.x);
    const uint finer_side = level_side(pass.atlas, pass.level - 1u);
    const ivec2 finer_origin = ivec2(0, map * pass.atlas.rows + level_row(pass.atlas, pass.level - 1u));
    vec4 sum = vec4(0.0f);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            const vec2 offset = vec2(to_real(x), to_real(y));
            const vec2 texel = fold_texel(to_real(place) * 2.0f + offset, to_real(finer_side));
            sum +=
                vec4(load(pass.source, to_int(texel) + finer_origin).rgb, 1.0f) * mip_weight(texel, finer_side, offset);
        }
    }
    TRACE(sum);
    store(pass.source, place + ivec2(0, map * pass.atlas.rows + level_row(pass.atlas, pass.level)),
          vec4(sum.rgb * reciprocal(sum.w), 1.0f));
}

#include "common/layout/passes/sky_map.h"
#include "lib/atlas.glsl"
#include "lib/pass.glsl"

PIXEL_PASS(SkyMap)

void run(ivec2 pixel) {
    const float step = reciprocal(to_real(pass.samples));
    vec3 sum = vec3(0.0f);
    for (uint y = 0u; y < pass.samples; ++y) {
        for (uint x = 0u; x < pass.samples; ++x) {
            const vec2 offset = (vec2(to_real(x), to_real(y)) + 0.5f) * step - 0.5f;
            const vec2 texel = fold_texel(to_real(pixel) + offset, to_real(pass.atlas.side));
            sum += sample_panorama(pass.panorama, texel_point(texel, pass.atlas.side));
        }
    }
    TRACE(sum);
    store(pass.source, pixel, vec4(sum * (step * step), 1.0f));
}

#include "common/layout/passes/backdrop.h"
#include "common/shading/backdrop.h"
#include "lib/pass.glsl"

PIXEL_PASS(Backdrop)

void run(ivec2 pixel) {
    if (pass.level == 0u) {
        store(pass.backdrop, pixel,
              vec4(load(pass.opaque, pixel).rgb, nearness_of(load(pass.depth, pixel), pass.stud)));
        return;
    }
    const ivec2 picture = size_of(pass.opaque);
    const int level = int(pass.level);
    const ivec2 finer_origin = backdrop_origin(picture, level - 1);
    const ivec2 finer_last = backdrop_size(picture, level - 1) - 1;
    vec4 sum = vec4(0.0f);
    for (int y = 0; y < kHalvingTaps; ++y) {
        vec4 row = vec4(0.0f);
        for (int x = 0; x < kHalvingTaps; ++x) {
            const ivec2 texel = clamp(pixel * 2 + ivec2(x - 2, y - 2), ivec2(0), finer_last);
            row += load(pass.backdrop, texel + finer_origin) * halving_weight(x);
        }
        sum += row * halving_weight(y);
    }
    TRACE(sum);
    store(pass.backdrop, pixel + backdrop_origin(picture, level), sum);
}

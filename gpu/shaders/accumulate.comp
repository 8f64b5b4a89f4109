#include "common/layout/passes/accumulate.h"
#include "lib/pass.glsl"
#include "lib/picture.glsl"

PIXEL_PASS(Accumulate)

void run(ivec2 pixel) {
    const ivec2 place = pixel + ivec2(pass.first_column, 0);
    vec4 sum = load_picture(pass.picture, pixel);
    if (pass.earlier > 0u) sum += load(pass.sum, place);
    TRACE(sum);
    store(pass.sum, place, sum);
}

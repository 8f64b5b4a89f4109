#include "common/math/probe.h"
#include "lib/pass.glsl"

PIXEL_PASS(Arithmetic)

void run(ivec2 pixel) {
    const vec2 operands = load(pass.operands, pixel);
    store(pass.results, pixel, probe_arithmetic(kFeatures, operands.x, operands.y));
}

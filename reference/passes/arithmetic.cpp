#include "common/math/probe.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

void run(const Arithmetic& pass) {
    for_each_pixel(pass.results, [&](const Pixel& pixel) {
        const Vec2 operands = load(pass.operands, pixel);
        store(pass.results, pixel, probe_arithmetic(pass.features, operands.x, operands.y));
    });
}

END_FORMULAS

#include "common/layout/passes/accumulate.h"

#include "reference/lib/picture.h"

BEGIN_FORMULAS

void run(const Accumulate& pass) {
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        const Pixel place = shifted(pixel, pass.first_column);
        Vec4 sum = load_picture(pass.picture, pixel);
        if (pass.earlier > 0) sum += load(pass.sum, place);
        TRACE(sum);
        store(pass.sum, place, sum);
    });
}

END_FORMULAS

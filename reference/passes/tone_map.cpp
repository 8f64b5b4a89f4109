#include "common/shading/display.h"
#include "reference/lib/picture.h"

BEGIN_FORMULAS

void run(const ToneMap& pass) {
    for_each_pixel(pass.output_color, [&](const Pixel& pixel) {
        const Vec4 mean =
            pass.sum.width > 0 ? load(pass.sum, pixel) * pass.inverse_count : load_picture(pass.picture, pixel);
        const Vec3 value = pass.mapping.kind == kShowLight ? max(xyz(mean), Vec3(0.0f)) : xyz(mean);
        const Vec3 shown = displayed(pass.mapping, value);
        TRACE(mean);
        TRACE(shown);
        store(pass.output_color, pixel, Vec4(value, mean.w));
        store(pass.display, pixel, Vec4(shown, mean.w));
    });
}

END_FORMULAS

#include "common/layout/passes/backdrop.h"

#include "common/shading/backdrop.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

void run(const Backdrop& pass) {
    if (pass.level == 0) {
        for_each_pixel(pass.extent, [&](const Pixel& pixel) {
            store(pass.backdrop, pixel,
                  Vec4(xyz(load(pass.opaque, pixel)), nearness_of(load(pass.depth, pixel), pass.stud)));
        });
        return;
    }
    const Ivec2 picture = size_of(pass.opaque);
    const auto level = static_cast<int>(pass.level);
    const Ivec2 finer_origin = backdrop_origin(picture, level - 1);
    const Ivec2 finer_last = backdrop_size(picture, level - 1) - 1;
    const Ivec2 origin = backdrop_origin(picture, level);
    const Uint2 first(Int2(lane(origin.x, 0), lane(origin.y, 0)));
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        Vec4 sum(0.0f);
        for (int y = 0; y < kHalvingTaps; ++y) {
            Vec4 row(0.0f);
            for (int x = 0; x < kHalvingTaps; ++x) {
                const Ivec2 texel = clamp(pixel * 2 + Ivec2(x - 2, y - 2), Ivec2(0), finer_last);
                row += load(pass.backdrop, texel + finer_origin) * halving_weight(x);
            }
            sum += row * halving_weight(y);
        }
        TRACE(sum);
        store(pass.backdrop, Pixel(pixel.column + first.x, pixel.row + first.y, pass.extent.x + first.x), sum);
    });
}

END_FORMULAS

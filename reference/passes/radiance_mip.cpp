#include "common/layout/passes/radiance_mip.h"

#include "common/shading/atlas.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

void run(const RadianceMip& pass) {
    const Uint finer_side = level_side(pass.atlas, pass.level - 1);
    const uint first_row = lane(level_row(pass.atlas, pass.level), 0);
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        const uint map = pixel.row / pass.extent.x;
        const Pixel place(pixel.column, pixel.row - map * pass.extent.x, pass.extent.x);
        const Ivec2 finer_origin(0, Int(map * pass.atlas.rows + level_row(pass.atlas, pass.level - 1)));
        Vec4 sum(0.0f);
        for (int y = -1; y <= 1; ++y) {
            for (int x = -1; x <= 1; ++x) {
                const Vec2 offset(to_real(x), to_real(y));
                const Vec2 texel = fold_texel(to_real(place) * 2.0f + offset, to_real(finer_side));
                sum += Vec4(xyz(load(pass.source, to_int(texel) + finer_origin)), 1.0f) *
                       mip_weight(texel, finer_side, offset);
            }
        }
        TRACE(sum);
        store(pass.source, Pixel(place.column, place.row + map * pass.atlas.rows + first_row, pass.extent.x),
              Vec4(xyz(sum) * reciprocal(sum.w), 1.0f));
    });
}

END_FORMULAS

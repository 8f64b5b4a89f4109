#include "common/layout/passes/sky_map.h"

#include "reference/lib/atlas.h"

BEGIN_FORMULAS

void run(const SkyMap& pass) {
    const float step = reciprocal(to_real(pass.samples));
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        Vec3 sum(0.0f);
        for (uint y = 0; y < pass.samples; ++y) {
            for (uint x = 0; x < pass.samples; ++x) {
                const Vec2 offset = (Vec2(to_real(x), to_real(y)) + 0.5f) * step - 0.5f;
                const Vec2 texel = fold_texel(to_real(pixel) + offset, to_real(pass.atlas.side));
                sum += sample_panorama(pass.panorama, texel_point(texel, pass.atlas.side));
            }
        }
        TRACE(sum);
        store(pass.source, pixel, Vec4(sum * (step * step), 1.0f));
    });
}

END_FORMULAS

#include "common/layout/passes/tone_map.h"

#include "common/layout/view.h"
#include "common/shading/color.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

void run(const ToneMap& pass) {
    for_each_pixel(pass.output_color, [&](const Pixel& pixel) {
        const Vec3 radiance = max(xyz(load(pass.color, pixel)), Vec3(0.0f));
        const Real coverage = select(load(pass.depth, pixel) < kSkyDepth, 1.0f, 0.0f);
        const Vec3 mapped = tone_curve(radiance);
        TRACE(mapped);
        store(pass.output_color, pixel, Vec4(radiance, coverage));
        store(pass.display, pixel,
              Vec4(srgb_from_linear(mapped.x), srgb_from_linear(mapped.y), srgb_from_linear(mapped.z), coverage));
    });
}

END_FORMULAS

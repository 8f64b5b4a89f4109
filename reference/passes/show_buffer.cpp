#include "common/layout/passes/show_buffer.h"

#include "common/shading/display.h"
#include "common/shading/projection.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

namespace {

Vec3 value_at(const ShowBuffer& pass, const Ivec2& texel) {
    if (pass.floats.width > 0) return Vec3(load(pass.floats, texel));
    if (pass.half_pairs.width > 0) return {load(pass.half_pairs, texel), 0.0f};
    if (pass.ids.width > 0) {
        const Uvec2 ids = load(pass.ids, texel);
        return color_of_id(pass.part == kPartFirst ? ids.x : ids.y);
    }
    if (pass.colors.width == 0) return Vec3(pass.missing);
    const Vec4 color = load(pass.colors, texel);
    return pass.part == kPartColor ? xyz(color) : Vec3(color.w);
}

}  // namespace

void run(const ShowBuffer& pass) {
    for_each_pixel(pass.extent, [&](const Pixel& pixel) {
        const Vec3 value = value_at(pass, to_int(pixel_centre(pixel) * pass.texels_per_pixel));
        TRACE(value);
        const Pixel place(pixel.column + pass.origin.x, pixel.row + pass.origin.y, pass.extent.x + pass.origin.x);
        store(pass.shown, place, Vec4(pass.displays != 0 ? displayed(pass.mapping, value) : value, 0.0f));
    });
}

END_FORMULAS

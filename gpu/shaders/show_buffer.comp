#include "common/layout/passes/show_buffer.h"
#include "common/shading/display.h"
#include "common/shading/projection.h"
#include "lib/pass.glsl"

PIXEL_PASS(ShowBuffer)

vec3 value_at(ivec2 texel) {
    if (pass.floats.width > 0u) return vec3(load(pass.floats, texel));
    if (pass.half_pairs.width > 0u) return vec3(load(pass.half_pairs, texel), 0.0f);
    if (pass.ids.width > 0u) {
        const uvec2 ids = load(pass.ids, texel);
        return color_of_id(pass.part == kPartFirst ? ids.x : ids.y);
    }
    if (pass.colors.width == 0u) return vec3(pass.missing);
    const vec4 color = load(pass.colors, texel);
    return pass.part == kPartColor ? color.rgb : vec3(color.a);
}

void run(ivec2 pixel) {
    const vec3 value = value_at(to_int(pixel_centre(pixel) * pass.texels_per_pixel));
    TRACE(value);
    store(pass.shown, pixel + ivec2(pass.origin),
          vec4(pass.displays != 0u ? displayed(pass.mapping, value) : value, 0.0f));
}

#include "common/shading/display.h"
#include "lib/pass.glsl"
#include "lib/picture.glsl"

PIXEL_PASS(ToneMap)

void run(ivec2 pixel) {
    const vec4 mean =
        pass.sum.width > 0u ? load(pass.sum, pixel) * pass.inverse_count : load_picture(pass.picture, pixel);
    const vec3 value = pass.mapping.kind == kShowLight ? max(mean.rgb, vec3(0.0f)) : mean.rgb;
    const vec3 shown = displayed(pass.mapping, value);
    TRACE(mean);
    TRACE(shown);
    store(pass.output_color, pixel, vec4(value, mean.a));
    store(pass.display, pixel, vec4(shown, mean.a));
}

#include "common/layout/passes/tone_map.h"
#include "common/layout/view.h"
#include "common/shading/color.h"
#include "lib/pass.glsl"

PIXEL_PASS(ToneMap)

void run(ivec2 pixel) {
    const vec3 radiance = max(load(pass.color, pixel).rgb, vec3(0.0f));
    const float coverage = load(pass.depth, pixel) < kSkyDepth ? 1.0f : 0.0f;
    const vec3 mapped = tone_curve(radiance);
    TRACE(mapped);
    store(pass.output_color, pixel, vec4(radiance, coverage));
    store(pass.display, pixel, vec4(srgb_from_linear(mapped.x), srgb_from_linear(mapped.y), srgb_from_linear(mapped.z), coverage));
}

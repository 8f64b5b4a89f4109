#include "common/layout/passes/lighting_history.h"
#include "common/shading/screen_light.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(LightingHistory)

void add_tap(ivec2 texel, ivec2 offset, float weight, inout vec4 sum, inout Moments raw) {
    const vec4 light = load_near(pass.gathered, texel, offset);
    sum += light * weight;
    raw = with_sample(raw, light, 1.0f);
}

vec4 denoise(ivec2 texel, out Moments raw) {
    const vec4 left = load_near(pass.edges, texel, ivec2(-1, 0));
    const vec4 right = load_near(pass.edges, texel, ivec2(1, 0));
    const vec4 above = load_near(pass.edges, texel, ivec2(0, -1));
    const vec4 below = load_near(pass.edges, texel, ivec2(0, 1));
    const vec4 sides = side_weights(load(pass.edges, texel), left, right, above, below);
    const vec4 corners = corner_weights(sides, left, right, above, below);
    vec4 sum = load(pass.gathered, texel);
    raw = moments_of(sum, 1.0f);
    add_tap(texel, ivec2(-1, 0), sides.x, sum, raw);
    add_tap(texel, ivec2(1, 0), sides.y, sum, raw);
    add_tap(texel, ivec2(0, -1), sides.z, sum, raw);
    add_tap(texel, ivec2(0, 1), sides.w, sum, raw);
    add_tap(texel, ivec2(-1, -1), corners.x, sum, raw);
    add_tap(texel, ivec2(1, -1), corners.y, sum, raw);
    add_tap(texel, ivec2(-1, 1), corners.z, sum, raw);
    add_tap(texel, ivec2(1, 1), corners.w, sum, raw);
    return sum * denoise_scale(sides, corners);
}

Recalled recall(ivec2 texel, float depth) {
    const vec3 before = reproject(pass.view, pass.reprojection, point_at(pass.view, texel + texel, depth));
    const float expected = state_depth(before.z, pass.inverse_stud);
    const Quad quad = light_history_quad(before);
    Recalled recalled = nothing_recalled();
    for (int i = 0; i < 4; ++i) {
        const ivec2 source = quad_texel(quad, i);
        const vec2 state = unpack_half2(load_held(pass.previous_state, source));
        const bool survives =
            is_inside(source, size_of(pass.light)) && is_near_depth(state.x, expected, kLightHistoryDepthTolerance);
        recalled = with_recalled(recalled, load_held(pass.previous_light, source), state.y,
                                 survives ? quad_weight(quad, i) : 0.0f);
    }
    return recalled;
}

void run(ivec2 texel) {
    const float depth = load(pass.depth, texel + texel);
    Moments raw;
    vec4 light = denoise(texel, raw);
    TRACE(light);
    float frames = 1.0f;
    if (pass.previous_light.width > 0u && depth < kSkyDepth) {
        const Recalled recalled = recall(texel, depth);
        TRACE(recalled.weight);
        if (recalled.weight >= kLeastHistoryWeight) {
            frames = frames_with(recalled);
            light = accumulated_light(light, raw, recalled_light(recalled, pass.reprojection.gain), frames);
        }
    }
    store(pass.light, texel, light);
    store(pass.state, texel, pack_half2(vec2(state_depth(depth, pass.inverse_stud), frames)));
}

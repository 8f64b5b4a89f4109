#include "common/layout/passes/lighting_history.h"

#include "common/shading/screen_light.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

FORMULA void add_tap(const LightingHistory& pass, const Pixel& texel, Int2 offset, Real weight, Vec4& sum,
                     Moments& raw) {
    const Vec4 light = load_near(pass.gathered, texel, offset);
    sum += light * weight;
    raw = with_sample(raw, light, 1.0f);
}

FORMULA Vec4 denoise(const LightingHistory& pass, const Pixel& texel, Moments& raw) {
    const Vec4 left = load_near(pass.edges, texel, {-1, 0});
    const Vec4 right = load_near(pass.edges, texel, {1, 0});
    const Vec4 above = load_near(pass.edges, texel, {0, -1});
    const Vec4 below = load_near(pass.edges, texel, {0, 1});
    const Vec4 sides = side_weights(load(pass.edges, texel), left, right, above, below);
    const Vec4 corners = corner_weights(sides, left, right, above, below);
    Vec4 sum = load(pass.gathered, texel);
    raw = moments_of(sum, 1.0f);
    add_tap(pass, texel, {-1, 0}, sides.x, sum, raw);
    add_tap(pass, texel, {1, 0}, sides.y, sum, raw);
    add_tap(pass, texel, {0, -1}, sides.z, sum, raw);
    add_tap(pass, texel, {0, 1}, sides.w, sum, raw);
    add_tap(pass, texel, {-1, -1}, corners.x, sum, raw);
    add_tap(pass, texel, {1, -1}, corners.y, sum, raw);
    add_tap(pass, texel, {-1, 1}, corners.z, sum, raw);
    add_tap(pass, texel, {1, 1}, corners.w, sum, raw);
    return sum * denoise_scale(sides, corners);
}

FORMULA Recalled recall(const LightingHistory& pass, const Pixel& texel, Real depth) {
    const Vec3 before = reproject(pass.view, pass.reprojection, point_at(pass.view, texel + texel, depth));
    const Real expected = state_depth(before.z, pass.inverse_stud);
    const Quad quad = light_history_quad(before);
    const ShiftedPixel corner(texel, quad.corner - texel);
    Recalled recalled = nothing_recalled();
    for (int i = 0; i < 4; ++i) {
        const Vec2 state = unpack_half2(corner.load(pass.previous_state, {i & 1, i >> 1}));
        const Mask survives = is_inside(quad_texel(quad, i), size_of(pass.light)) &&
                              is_near_depth(state.x, expected, kLightHistoryDepthTolerance);
        recalled = with_recalled(recalled, corner.load(pass.previous_light, {i & 1, i >> 1}), state.y,
                                 select(survives, quad_weight(quad, i), 0.0f));
    }
    return recalled;
}

}  // namespace

void run(const LightingHistory& pass) {
    for_each_pixel(pass.light, [&](const Pixel& texel) {
        const Real depth = load(pass.depth, texel + texel);
        Moments raw;
        Vec4 light = denoise(pass, texel, raw);
        TRACE(light);
        Real frames = 1.0f;
        if (pass.previous_light.width > 0 && any(depth < kSkyDepth)) {
            const Recalled recalled = recall(pass, texel, depth);
            TRACE(recalled.weight);
            const Mask accepted = depth < kSkyDepth && recalled.weight >= kLeastHistoryWeight;
            frames = select(accepted, frames_with(recalled), frames);
            light =
                select(accepted,
                       accumulated_light(light, raw, recalled_light(recalled, pass.reprojection.gain), frames), light);
        }
        store(pass.light, texel, light);
        store(pass.state, texel, pack_half2(Vec2(state_depth(depth, pass.inverse_stud), frames)));
    });
}

END_FORMULAS

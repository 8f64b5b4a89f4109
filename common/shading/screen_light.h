// Half-resolution screen-space light: how it is denoised, accumulated, expanded to full resolution and applied.
#pragma once

#include "common/shading/screen_space.h"

BEGIN_FORMULAS

constexpr float kLightHistoryDepthTolerance = 0.03f;
constexpr float kLightHistoryDeviations = 1.5f;
constexpr float kMostLightFrames = 10.0f;
constexpr float kUpsampleDepthTolerance = 0.05f;

/// The denoiser's weights for the neighbours left, right, above and below. Both texels must agree that they are joined.
FORMULA Vec4 side_weights(In(Vec4) centre, In(Vec4) left, In(Vec4) right, In(Vec4) above, In(Vec4) below) {
    return centre * Vec4(left.y, right.x, above.w, below.z);
}

/// Those for the corners, in reading order. Each is reached by either of two paths through the sides.
FORMULA Vec4 corner_weights(In(Vec4) sides, In(Vec4) left, In(Vec4) right, In(Vec4) above, In(Vec4) below) {
    return Vec4(sides.x * left.z + sides.z * above.x, sides.y * right.z + sides.z * above.y,
                sides.x * left.w + sides.w * below.x, sides.y * right.w + sides.w * below.y) *
           0.425f;
}

FORMULA Real denoise_scale(In(Vec4) sides, In(Vec4) corners) {
    const Vec4 both = sides + corners;
    return reciprocal(1.0f + both.x + both.y + both.z + both.w);
}

/// The history texels around a place that `reproject` gave.
FORMULA Quad light_history_quad(In(Vec3) before) { return quad_at((xy(before) - 0.5f) * 0.5f); }

FORMULA Real frames_with(In(Recalled) recalled) {
    return min(recalled.frames * recalled_scale(recalled) + 1.0f, kMostLightFrames);
}

FORMULA Vec4 accumulated_light(In(Vec4) denoised, In(Moments) raw, In(Vec4) history, Real frames) {
    const Spread spread = spread_of(raw, kLightHistoryDeviations);
    return lerp(clamp(history, min(spread.low, denoised), max(spread.high, denoised)), denoised, reciprocal(frames));
}

/// Joint bilateral upsampling, part way through its four texels.
struct Upsample {
    Vec4 sum;
    Real weight;
    Vec4 closest;
    Real closest_gap;
};

FORMULA Upsample start_upsample() {
    Upsample upsample;
    upsample.sum = Vec4(0.0f);
    upsample.weight = 0.0f;
    upsample.closest = Vec4(0.0f);
    upsample.closest_gap = kSkyDepth;
    return upsample;
}

FORMULA Quad upsample_quad(In(Ivec2) pixel) {
    Quad quad;
    quad.corner = Ivec2(pixel.x >> 1, pixel.y >> 1);
    quad.share = Vec2(select((pixel.x & 1) != 0, 0.5f, 0.0f), select((pixel.y & 1) != 0, 0.5f, 0.0f));
    return quad;
}

/// `depth` is the pixel's, from state_depth.
FORMULA Upsample with_texel(In(Upsample) upsample, In(Vec4) light, Uint state, Real depth, Real interpolation) {
    const Real gap = abs(unpack_half2(state).x - depth);
    const Real weight = interpolation * max(depth * kUpsampleDepthTolerance - gap, 0.0f);
    Upsample next;
    next.sum = upsample.sum + light * weight;
    next.weight = upsample.weight + weight;
    next.closest = select(gap < upsample.closest_gap, light, upsample.closest);
    next.closest_gap = min(gap, upsample.closest_gap);
    return next;
}

FORMULA Vec4 upsampled_light(In(Upsample) upsample) {
    return select(upsample.weight > 1e-9f, upsample.sum * reciprocal(max(upsample.weight, 1e-9f)), upsample.closest);
}

/// The light from all around, with what is hidden replaced by what hides it.
FORMULA Vec3 occluded(In(Vec3) ambient, In(Vec4) screen_light) { return ambient * screen_light.w + xyz(screen_light); }

END_FORMULAS

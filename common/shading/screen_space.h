// Formulas that the screen-space passes share. All of them assume a perspective view.
#pragma once

#include "common/layout/screen_space.h"
#include "common/math/noise.h"
#include "common/shading/projection.h"

BEGIN_FORMULAS

/// Within 0.07% for a positive, normal x, in a third of the time of an exact one: Moroz et al. 2018.
FORMULA Real coarse_inverse_root(Real x) {
    const Real guess = as_real(0x5f1ffff9u - (as_uint(x) >> 1));
    return guess * (1.68191409f - 0.703952253f * x * guess * guess);
}

FORMULA Real coarse_root(Real x) {
    const Real held = max(x, 1e-20f);
    return held * coarse_inverse_root(held);
}

// Adding 1.5 x 2^23 rounds a number below 2^22 to a whole one, without the conversion unit, which is slow on GPUs.
constexpr float kWholeNumberShift = 12582912.0f;

FORMULA Int nearest_int(Real x) { return Int(as_uint(x + kWholeNumberShift) - 0x4b400000u); }
FORMULA Ivec2 nearest_int(In(Vec2) v) { return Ivec2(nearest_int(v.x), nearest_int(v.y)); }

FORMULA Mask is_inside(In(Ivec2) texel, In(Ivec2) size) {
    return Uint(texel.x) < Uint(size.x) && Uint(texel.y) < Uint(size.y);
}

/// The view-space point that a pixel shows.
FORMULA Vec3 point_at(In(View) view, In(Ivec2) pixel, Real depth) {
    return Vec3((pixel_centre(pixel) * view.slope_scale + view.slope_offset) * depth, depth);
}

FORMULA Ivec2 hilbert_texel(In(Ivec2) pixel) {
    return Ivec2(pixel.x & Int(kHilbertSide - 1u), pixel.y & Int(kHilbertSide - 1u));
}

/// Where a point was in the previous frame, and how deep. A point that was out of sight lands just off the screen.
FORMULA Vec3 reproject(In(View) view, In(Reprojection) reprojection, In(Vec3) point) {
    const Real depth = apply_row(reprojection.depth_row, point);
    const Vec2 pixel = Vec2(apply_row(reprojection.x_row, point), apply_row(reprojection.y_row, point)) *
                       reciprocal(max(depth, 1e-9f));
    return Vec3(select(depth > 1e-9f, clamp(pixel, Vec2(-4.0f), Vec2(view.size) + 4.0f), Vec2(-4.0f)), depth);
}

/// The texel of the previous frame's finished picture, which has no jitter, at a place that `reproject` gave.
FORMULA Ivec2 previous_color_texel(In(Reprojection) reprojection, In(Vec3) before) {
    return nearest_int(xy(before) - reprojection.jitter - 0.5f);
}

/// The four texels around a place, in coordinates that put the centre of texel (0, 0) at 0.
struct Quad {
    Ivec2 corner;
    Vec2 share;
};

FORMULA Quad quad_at(In(Vec2) place) {
    const Vec2 whole = floor(place);
    Quad quad;
    quad.corner = nearest_int(whole);
    quad.share = place - whole;
    return quad;
}

FORMULA Ivec2 quad_texel(In(Quad) quad, int index) { return quad.corner + Ivec2(index & 1, index >> 1); }

FORMULA Real quad_weight(In(Quad) quad, int index) {
    return ((index & 1) != 0 ? quad.share.x : 1.0f - quad.share.x) * (index > 1 ? quad.share.y : 1.0f - quad.share.y);
}

FORMULA Mask is_near_depth(Real depth, Real expected, float tolerance) {
    return abs(depth - expected) <= expected * tolerance;
}

/// A depth as a history's state holds it. In studs, it suits a half float at any scale of scene.
FORMULA Real state_depth(Real depth, float inverse_stud) { return min(depth * inverse_stud, kLargestHalf); }

/// History that less of a texel's footprint than this supports is dropped.
constexpr float kLeastHistoryWeight = 0.01f;

/// The weighted sum of the history texels that survive.
struct Recalled {
    Vec4 light;
    Real frames;
    Real weight;
};

FORMULA Recalled nothing_recalled() {
    Recalled recalled;
    recalled.light = Vec4(0.0f);
    recalled.frames = 0.0f;
    recalled.weight = 0.0f;
    return recalled;
}

FORMULA Recalled with_recalled(In(Recalled) recalled, In(Vec4) light, Real frames, Real weight) {
    Recalled next;
    next.light = recalled.light + light * weight;
    next.frames = recalled.frames + frames * weight;
    next.weight = recalled.weight + weight;
    return next;
}

FORMULA Real recalled_scale(In(Recalled) recalled) { return reciprocal(max(recalled.weight, kLeastHistoryWeight)); }

FORMULA Vec4 recalled_light(In(Recalled) recalled, float gain) {
    return Vec4(xyz(recalled.light) * gain, recalled.light.w) * recalled_scale(recalled);
}

/// Weighted samples, from which come their mean and their spread.
struct Moments {
    Vec4 sum;
    Vec4 squares;
    Real weight;
};

FORMULA Moments moments_of(In(Vec4) value, Real weight) {
    Moments moments;
    moments.sum = value * weight;
    moments.squares = moments.sum * value;
    moments.weight = weight;
    return moments;
}

FORMULA Moments with_sample(In(Moments) moments, In(Vec4) value, Real weight) {
    Moments next = moments_of(value, weight);
    next.sum += moments.sum;
    next.squares += moments.squares;
    next.weight += moments.weight;
    return next;
}

struct Spread {
    Vec4 mean;
    Vec4 low;
    Vec4 high;
};

/// The mean, less and plus that many standard deviations.
FORMULA Spread spread_of(In(Moments) moments, float deviations) {
    const Real scale = reciprocal(max(moments.weight, 1e-9f));
    Spread spread;
    spread.mean = moments.sum * scale;
    const Vec4 variance = moments.squares * scale - spread.mean * spread.mean;
    const Vec4 reach =
        Vec4(coarse_root(variance.x), coarse_root(variance.y), coarse_root(variance.z), coarse_root(variance.w)) *
        deviations;
    spread.low = spread.mean - reach;
    spread.high = spread.mean + reach;
    return spread;
}

END_FORMULAS

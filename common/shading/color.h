// Transfer functions and the tone curve.
#pragma once

#include "common/math/functions.h"
#include "common/math/packing.h"

BEGIN_FORMULAS

FORMULA Real luminance(In(Vec3) color) { return dot3(color, Vec3(0.2126f, 0.7152f, 0.0722f)); }

/// The power segment is a minimax fit, within 4 parts in 100,000 and exact at 1.
FORMULA Real linear_from_srgb(Real code) {
    const Real tail = 0.398768773f + code * (-0.492625363f + code * (0.406759362f + code * -0.144695267f));
    const Real fit = 0.000846233486f + code * (-0.963531244f + code * (-0.482079213f + code * tail));
    return select(code <= 0.04045f, code * 0.0773993808f, code + (1.0f - code) * fit);
}

/// For light from 0 to 1. The power segment is a fit in the fourth root, within 5 parts in 100,000.
FORMULA Real srgb_from_linear(Real light) {
    const Real t = root(root(light));
    return select(light <= 0.0031308f, light * 12.92f,
                  -0.0650813091f + t * (0.199953621f + t * (1.11208961f + t * (-0.323431682f + t * 0.0764924975f))));
}

constexpr float kToneCurveKnee = 0.76f;
constexpr float kToneCurveHeadroom = 0.24f;
constexpr float kToneCurveDesaturation = 0.15f;

/// Khronos's PBR Neutral curve: colours below the knee keep their hue and saturation, and highlights roll off to white.
FORMULA Vec3 tone_curve(In(Vec3) radiance) {
    const Real least = smallest(radiance);
    const Vec3 color = radiance - select(least < 0.08f, least - 6.25f * least * least, 0.04f);
    const Real peak = max(largest(color), kToneCurveKnee);
    const Real compressed = 1.0f - divide(square(kToneCurveHeadroom), peak - kToneCurveKnee + kToneCurveHeadroom);
    const Real whiteness = 1.0f - reciprocal(kToneCurveDesaturation * (peak - compressed) + 1.0f);
    return lerp(color * divide(compressed, peak), Vec3(compressed), whiteness);
}

END_FORMULAS

// The lobe of fibres that stand out from a cloth: Estevez and Kulla 2017, as glTF has it.
#pragma once

#include "common/math/functions.h"

BEGIN_FORMULAS

/// The distribution's exponent is the inverse of this squared.
constexpr float kLeastSheenRoughness = 0.07f;
constexpr float kLogTwoOfE = 1.44269502f;

/// The paper's fit to the logarithm of Smith's lambda.
FORMULA Real sheen_curve(Real alpha, Real x) {
    const Real t = square(1.0f - alpha);
    return divide(21.5473f + 3.7772f * t, 1.0f + (3.82987f - 0.50552f * t) * power(x, 0.19823f - 0.03022f * t)) +
           (0.70367f * t - 1.9776f) * x - (4.32054f + 0.53913f * t);
}

/// What the lobe's shape owes to the roughness and the view.
struct Sheen {
    Real alpha;
    Real exponent;
    Real middle;  // The curve at a cosine of one half, about which it is mirrored.
    Real view_cosine;
    Real view_lambda;
};

FORMULA Real sheen_lambda(In(Sheen) sheen, Real cosine_) {
    const Real curve = sheen_curve(sheen.alpha, min(cosine_, 1.0f - cosine_));
    return power_of_two(kLogTwoOfE * select(cosine_ < 0.5f, curve, 2.0f * sheen.middle - curve));
}

FORMULA Sheen make_sheen(Real roughness, Real view_cosine) {
    Sheen sheen;
    sheen.alpha = square(max(roughness, kLeastSheenRoughness));
    sheen.exponent = reciprocal(sheen.alpha);
    sheen.middle = sheen_curve(sheen.alpha, 0.5f);
    sheen.view_cosine = view_cosine;
    sheen.view_lambda = 0.0f;
    sheen.view_lambda = sheen_lambda(sheen, view_cosine);
    return sheen;
}

/// The lobe times the light's cosine. `halfway` is the sum of the two directions.
FORMULA Real sheen_lobe(In(Sheen) sheen, In(Vec3) halfway, Real light_cosine) {
    const Real sine_squared = 1.0f - divide(square(light_cosine + sheen.view_cosine), norm_squared(halfway) + 1e-12f);
    const Real fibres = max(power(sine_squared, 0.5f * sheen.exponent), 1e-12f);
    const Real masking = 4.0f * sheen.view_cosine * (1.0f + sheen.view_lambda + sheen_lambda(sheen, light_cosine));
    return select(light_cosine > 0.0f, divide((2.0f + sheen.exponent) * kInverseTwoPi * fibres, masking), 0.0f);
}

END_FORMULAS

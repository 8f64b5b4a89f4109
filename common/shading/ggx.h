// The GGX microfacet distribution: its terms and how to sample it. `alpha` is perceptual roughness squared.
#pragma once

#include "common/math/functions.h"

BEGIN_FORMULAS

constexpr float kDielectricF0 = 0.04f;

/// A perfectly smooth surface would make the distribution a spike. This is roughness 0.045.
constexpr float kLeastAlpha = 0.002025f;

FORMULA Real alpha_of(Real roughness) { return max(roughness * roughness, kLeastAlpha); }

/// Schlick's share of the way from f0 to f90.
FORMULA Real grazing_share(Real cosine_) {
    const Real m = saturate(1.0f - cosine_);
    return square(m * m) * m;
}

/// Walter et al. 2007, given the squared cosine and sine of the half vector, which need not sum to 1. Taking the sine
/// apart keeps the peak of a smooth lobe from cancelling away.
FORMULA Real ggx_distribution(Real alpha_squared, Real cosine_squared, Real sine_squared) {
    return divide(alpha_squared * kInversePi * square(cosine_squared + sine_squared),
                  square(sine_squared + alpha_squared * cosine_squared));
}

/// The term of Smith's masking for one direction.
FORMULA Real smith_term(Real alpha_squared, Real cosine_) {
    return root_of_normal(cosine_ * cosine_ * (1.0f - alpha_squared) + alpha_squared);
}

/// Heitz 2014: height-correlated masking and shadowing, over 4 cos cos.
FORMULA Real smith_visibility(Real alpha_squared, Real view_cosine, Real light_cosine) {
    return divide(0.5f, light_cosine * smith_term(alpha_squared, view_cosine) +
                            view_cosine * smith_term(alpha_squared, light_cosine));
}

/// What a lobe's shape owes to the roughness and the view.
struct Ggx {
    Real alpha_squared;
    Real view_cosine;
    Real view_term;
};

FORMULA Ggx make_ggx(Real roughness, Real view_cosine) {
    Ggx ggx;
    ggx.alpha_squared = square(alpha_of(roughness));
    ggx.view_cosine = view_cosine;
    ggx.view_term = smith_term(ggx.alpha_squared, view_cosine);
    return ggx;
}

/// x: pi times ggx_distribution times smith_visibility. y: the grazing share. It takes one division, since `halfway`,
/// the sum of the two directions, is never normalised.
FORMULA Vec2 ggx_lobe(In(Ggx) ggx, In(Vec3) normal, In(Vec3) halfway, Real light_cosine) {
    const Real along = light_cosine + ggx.view_cosine;
    const Real across_squared = norm_squared(halfway - normal * along);
    const Real length_squared = across_squared + along * along;
    const Real masking = light_cosine * ggx.view_term + ggx.view_cosine * smith_term(ggx.alpha_squared, light_cosine);
    return Vec2(divide(ggx.alpha_squared * 0.5f * square(length_squared),
                       max(square(across_squared + ggx.alpha_squared * (along * along)) * masking, 1e-18f)),
                grazing_share(0.5f * root_of_normal(length_squared)));
}

/// The roughness along and across the tangent of an anisotropic lobe, as glTF defines them.
FORMULA Vec2 stretched_alphas(Real roughness, Real anisotropy) {
    return Vec2(lerp(alpha_of(roughness), 1.0f, square(anisotropy)), alpha_of(roughness));
}

/// smith_term() for an anisotropic lobe and a direction in its tangent frame.
FORMULA Real stretched_term(In(Vec2) alphas, In(Vec3) direction) {
    return norm(Vec3(xy(direction) * alphas, direction.z));
}

/// The first of ggx_lobe()'s two values for an anisotropic lobe, with both directions in its tangent frame.
FORMULA Real stretched_lobe(In(Vec2) alphas, In(Vec3) outgoing, In(Vec3) incoming) {
    const Vec3 halfway = outgoing + incoming;
    const Real inverse_area = reciprocal(max(alphas.x * alphas.y, 1e-9f));
    const Vec3 unstretched = Vec3(xy(halfway) * Vec2(alphas.y, alphas.x) * inverse_area, halfway.z);
    const Real masking = incoming.z * stretched_term(alphas, outgoing) + outgoing.z * stretched_term(alphas, incoming);
    return divide(inverse_area * 0.5f * square(norm_squared(halfway)),
                  max(square(norm_squared(unstretched)) * masking, 1e-18f));
}

/// A normal from those visible along `outgoing`, both around +Z: Heitz 2018, drawn as Dupuy and Benyoub 2023 show, from
/// a spherical cap. Reflecting about it has the density D / (2 (cos + smith_term)), with the cosine of `outgoing`.
FORMULA Vec3 sample_visible_normal(In(Vec3) outgoing, In(Vec2) alpha, In(Vec2) random) {
    const Vec3 stretched = unit(Vec3(xy(outgoing) * alpha, outgoing.z));
    const Real z = (1.0f - random.x) * (1.0f + stretched.z) - stretched.z;
    const Vec3 normal = Vec3(circle_point(random.y) * root(saturate(1.0f - z * z)), z) + stretched;
    return unit(Vec3(xy(normal) * alpha, max(normal.z, 1e-6f)));
}

END_FORMULAS

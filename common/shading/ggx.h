// The GGX microfacet distribution: its terms and how to sample it. `alpha` is perceptual roughness squared.
#pragma once

#include "common/math/functions.h"

BEGIN_FORMULAS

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
    return root(cosine_ * cosine_ * (1.0f - alpha_squared) + alpha_squared);
}

/// Heitz 2014: height-correlated masking and shadowing, over 4 cos cos.
FORMULA Real smith_visibility(Real alpha_squared, Real view_cosine, Real light_cosine) {
    return divide(0.5f, light_cosine * smith_term(alpha_squared, view_cosine) +
                            view_cosine * smith_term(alpha_squared, light_cosine));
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

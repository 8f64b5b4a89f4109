// The colours of a thin film over a base: Belcour and Barla 2017, with their Gaussian fits to the eye's response.
#pragma once

#include "common/shading/ggx.h"

BEGIN_FORMULAS

FORMULA Real reflectance_between(Real ior_a, Real ior_b) { return square(divide(ior_a - ior_b, ior_a + ior_b)); }

/// What one Gaussian band of the spectrum makes of two waves whose paths differ by `path` nanometres.
FORMULA Real fringe(Real path, float turns_per_nanometre, float fading) {
    return circle_point(min(path, 1e5f) * turns_per_nanometre).x * power_of_two(max(-fading * (path * path), -30.0f));
}

FORMULA Vec3 fringe_color(Real path) {
    const Vec3 seen =
        Vec3(0.84659f * fringe(path, 1.681e-3f, 2.4649e-7f) + 0.15387f * fringe(path, 2.2399e-3f, 2.579e-7f),
             fringe(path, 1.7953e-3f, 5.2995e-7f), fringe(path, 2.2084e-3f, 3.7659e-7f));
    // From XYZ to linear sRGB, with an even spectrum as white.
    return Vec3(dot3(seen, Vec3(2.689656f, -1.275862f, -0.413794f)), dot3(seen, Vec3(-1.022108f, 1.978287f, 0.043821f)),
                dot3(seen, Vec3(0.061224f, -0.22449f, 1.163266f)));
}

/// One channel of Airy's sum, to its second fringe. `top` is the film's own reflectance.
FORMULA Real airy_sum(Real top, Real film_ior, Real inner_grazing, Real base_f0, In(Vec2) fringes) {
    const Real amplitude = root(min(base_f0, 0.9999f));
    const Real base_ior = divide(1.0f + amplitude, 1.0f - amplitude);
    const Real bottom = lerp(reflectance_between(base_ior, film_ior), 1.0f, inner_grazing);
    const Real round_trip = clamp(top * bottom, 1e-5f, 0.9999f);
    const Real returned = divide(square(1.0f - top) * bottom, 1.0f - round_trip);
    // A wave turns over when it is reflected by a denser medium.
    const Real turn = root(round_trip) * select(base_ior < film_ior, 1.0f, -1.0f);
    return saturate(top + returned + 2.0f * (returned - (1.0f - top)) * turn * (fringes.x + turn * fringes.y));
}

FORMULA Vec3 film_reflectance(Real ior, Real thickness, In(Vec3) base_f0, Real cosine_) {
    // Within its last nanometre a film's index falls to the air's.
    const Real film_ior = lerp(1.0f, ior, ease(saturate(thickness)));
    const Real inner_cosine = root(1.0f - divide(1.0f - cosine_ * cosine_, square(max(film_ior, 1.0f))));
    const Real top = lerp(reflectance_between(film_ior, 1.0f), 1.0f, grazing_share(cosine_));
    const Real inner_grazing = grazing_share(inner_cosine);
    const Real path = 2.0f * film_ior * thickness * inner_cosine;
    const Vec3 first = fringe_color(path);
    const Vec3 second = fringe_color(2.0f * path);
    return Vec3(airy_sum(top, film_ior, inner_grazing, base_f0.x, Vec2(first.x, second.x)),
                airy_sum(top, film_ior, inner_grazing, base_f0.y, Vec2(first.y, second.y)),
                airy_sum(top, film_ior, inner_grazing, base_f0.z, Vec2(first.z, second.z)));
}

END_FORMULAS

// How a surface answers light: a GGX lobe over a Lambertian one, sharing out the energy that arrives.
#pragma once

#include "common/shading/atlas.h"
#include "common/shading/ggx.h"
#include "common/shading/surface.h"

BEGIN_FORMULAS

constexpr float kDielectricF0 = 0.04f;

/// What does not depend on the light's direction.
struct Brdf {
    Vec3 diffuse_albedo;
    Vec3 specular_albedo;
    Vec3 f0;  // Schlick's two ends, scaled up for the light that scatters more than once.
    Vec3 f90;
    Real alpha_squared;
    Real view_cosine;
    Real view_term;
};

FORMULA Real view_cosine_of(In(Surface) surface) {
    return clamp(dot3(surface.normal, surface.outgoing), 0.0001f, 1.0f);
}

FORMULA Cell response_cell(Real view_cosine, Real roughness) {
    return cell_at(Vec2(root(view_cosine), roughness), to_real(kResponseSide - 1u));
}

/// `response` is the table's value. Light that one bounce loses is given back in the lobe's own shape, in proportion to
/// f0 (Turquin 2019), and what the dielectric's lobe takes is withheld from the diffuse one, so white stays white.
FORMULA Brdf make_brdf(In(Surface) surface, In(Vec2) response) {
    const Real lost = reciprocal(response.x + response.y) - 1.0f;
    const Real dielectric = (kDielectricF0 * response.x + response.y) * (1.0f + kDielectricF0 * lost);
    const Vec3 metal = (surface.base_color * response.x + response.y) * (1.0f + surface.base_color * lost);
    const Vec3 f0 = lerp(Vec3(kDielectricF0), surface.base_color, surface.metallic);
    Brdf brdf;
    brdf.diffuse_albedo = surface.base_color * ((1.0f - surface.metallic) * (1.0f - dielectric));
    brdf.specular_albedo = lerp(Vec3(dielectric), metal, surface.metallic);
    brdf.f90 = divide(brdf.specular_albedo + 1e-6f, f0 * response.x + (response.y + 1e-6f));
    brdf.f0 = f0 * brdf.f90;
    brdf.alpha_squared = square(alpha_of(surface.roughness));
    brdf.view_cosine = view_cosine_of(surface);
    brdf.view_term = smith_term(brdf.alpha_squared, brdf.view_cosine);
    return brdf;
}

/// The radiance that leaves for each lux that arrives from `incoming`, a unit vector whose cosine is `light_cosine` >
/// 0.
FORMULA Vec3 reflected(In(Brdf) brdf, In(Surface) surface, In(Vec3) incoming, Real light_cosine) {
    // ggx_distribution times smith_visibility, with one division and a half vector that is never normalised.
    const Real along = light_cosine + brdf.view_cosine;
    const Real across_squared = norm_squared(incoming + surface.outgoing - surface.normal * along);
    const Real length_squared = across_squared + along * along;
    const Real masking =
        light_cosine * brdf.view_term + brdf.view_cosine * smith_term(brdf.alpha_squared, light_cosine);
    const Real lobe = divide(brdf.alpha_squared * 0.5f * square(length_squared),
                             max(square(across_squared + brdf.alpha_squared * (along * along)) * masking, 1e-18f));
    const Vec3 fresnel = lerp(brdf.f0, brdf.f90, grazing_share(0.5f * root(length_squared)));
    return (brdf.diffuse_albedo + fresnel * lobe) * (light_cosine * kInversePi);
}

/// Where the specular lobe points: the mirror direction, drawn towards the normal as the surface roughens.
FORMULA Vec3 lobe_direction(In(Surface) surface) {
    return lerp(mirror(surface.outgoing, surface.normal), surface.normal, square(square(surface.roughness)));
}

END_FORMULAS

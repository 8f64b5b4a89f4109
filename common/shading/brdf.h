// How a surface answers light: a GGX lobe over a Lambertian one, sharing out the energy that arrives.
#pragma once

#include "common/shading/atlas.h"
#include "common/shading/ggx.h"
#include "common/shading/sheen.h"
#include "common/shading/surface.h"

BEGIN_FORMULAS

/// What a layered material adds; common/shading/layered_brdf.h fills and evaluates it.
struct Lobes {
    Vec3 coat_normal;
    Real coat_roughness;
    Ggx coat;
    Real coat_f90;
    Real coat_albedo;
    Sheen sheen;
    Vec3 sheen_color;
    Vec3 sheen_albedo;
    Vec3 tangent;
    Vec2 alphas;        // Of the specular lobe, along the tangent and across it.
    Vec3 clear_albedo;  // Specular transmission.
    Vec3 back_albedo;   // Diffuse transmission.
    Vec3 wrap_albedo;   // Subsurface scattering, whose lobe is (1 + cosine) / 4 pi over the whole sphere.
};

/// What does not depend on the light's direction.
struct Brdf {
    Vec3 diffuse_albedo;
    Vec3 specular_albedo;
    Vec3 f0;  // Schlick's two ends, scaled up for the light that scatters more than once.
    Vec3 f90;
    Ggx ggx;
    Mask layered;
    Lobes lobes;  // Undefined where it is not layered.
};

/// The surface reflects diffuse * diffuse_weight + specular * specular_weight + coats, in nits. The parts are kept
/// apart for screen-space light to dim or replace.
struct AmbientLight {
    Vec3 diffuse;
    Vec3 diffuse_weight;
    Vec3 specular;
    Vec3 specular_weight;
    Vec3 coats;
};

FORMULA Real view_cosine_of(In(Vec3) normal, In(Vec3) outgoing) { return clamp(dot3(normal, outgoing), 0.0001f, 1.0f); }
FORMULA Real view_cosine_of(In(Surface) surface) { return view_cosine_of(surface.normal, surface.outgoing); }

/// In a table that runs across with the root of the view's cosine and down with roughness.
FORMULA Cell lobe_cell(Real view_cosine, Real roughness, uint side) {
    return cell_at(Vec2(root(view_cosine), roughness), to_real(side - 1u));
}

FORMULA Cell response_cell(Real view_cosine, Real roughness) {
    return lobe_cell(view_cosine, roughness, kResponseSide);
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
    brdf.ggx = make_ggx(surface.roughness, view_cosine_of(surface));
    brdf.layered = false;
    return brdf;
}

/// The radiance that leaves a surface without layers for each lux that arrives from `incoming`, a unit vector whose
/// cosine is `light_cosine` > 0.
FORMULA Vec3 reflected(In(Brdf) brdf, In(Surface) surface, In(Vec3) incoming, Real light_cosine) {
    const Vec2 lobe = ggx_lobe(brdf.ggx, surface.normal, incoming + surface.outgoing, light_cosine);
    return (brdf.diffuse_albedo + lerp(brdf.f0, brdf.f90, lobe.y) * lobe.x) * (light_cosine * kInversePi);
}

/// Where a specular lobe points: the mirror direction, drawn towards the normal as the surface roughens.
FORMULA Vec3 lobe_direction(In(Vec3) normal, In(Vec3) outgoing, Real roughness) {
    return lerp(mirror(outgoing, normal), normal, square(square(roughness)));
}

FORMULA Vec3 lobe_direction(In(Surface) surface) {
    return lobe_direction(surface.normal, surface.outgoing, surface.roughness);
}

END_FORMULAS

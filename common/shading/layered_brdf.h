// How a layered surface answers light. From the top: clearcoat, sheen, the specular lobe, and what gets past it, which
// is transmitted, scattered or diffusely reflected. Each layer withholds its own albedo from those below.
#pragma once

#include "common/layout/lobe_tables.h"
#include "common/math/vote.h"
#include "common/shading/brdf.h"
#include "common/shading/layering.h"
#include "common/shading/thin_film.h"

BEGIN_FORMULAS

/// The tables' values for a surface's lobes.
struct Responses {
    Vec2 base;
    Vec2 coat;
    Vec2 sheen;
};

FORMULA Vec3 coat_normal_of(In(Surface) surface, In(Layering) layering) {
    return facing_normal(layering.clearcoat_normal, surface.outgoing);
}

/// The direction of anisotropy, made perpendicular to the normal. A mesh without texture coordinates gets any.
FORMULA Vec3 tangent_of(In(Surface) surface, In(Layering) layering) {
    const Vec3 across = layering.tangent - surface.normal * dot3(layering.tangent, surface.normal);
    return unit(select(norm_squared(across) > 1e-8f, across, basis_around(surface.normal).x));
}

FORMULA Basis stretch_frame(In(Surface) surface, In(Vec3) tangent) {
    Basis frame;
    frame.x = tangent;
    frame.y = cross3(surface.normal, tangent);
    frame.z = surface.normal;
    return frame;
}

/// Which of the anisotropic response's tables to read.
FORMULA Cell stretched_tables(In(Surface) surface, In(Layering) layering) {
    const Vec2 view = xy(into_basis(stretch_frame(surface, tangent_of(surface, layering)), surface.outgoing));
    const Real azimuth_cosine = abs(view.x) * inverse_root(norm_squared(view) + 1e-12f);
    return cell_at(Vec2(azimuth_cosine, square(layering.anisotropy)), to_real(kStretchedSide - 1u));
}

/// The cell to read in one of the four tables around `tables`, counted in reading order.
FORMULA Cell stretched_cell(In(Surface) surface, In(Cell) tables, int corner) {
    Cell cell = lobe_cell(view_cosine_of(surface), surface.roughness, kStretchedSide);
    cell.texel += (tables.texel + Ivec2(corner & 1, corner >> 1)) * int(kStretchedSide);
    return cell;
}

/// As in make_brdf(), for any two ends of Schlick's curve.
FORMULA Vec3 lobe_albedo(In(Vec3) f0, In(Vec3) f90, In(Vec2) response) {
    return (f0 * response.x + f90 * response.y) * (1.0f + f0 * (reciprocal(response.x + response.y) - 1.0f));
}

FORMULA Mask is_stretched(In(Brdf) brdf) { return brdf.layered && brdf.lobes.alphas.x > brdf.lobes.alphas.y; }
FORMULA Mask has_sheen(In(Lobes) lobes) { return largest(lobes.sheen_color) > 0.0f; }
FORMULA Mask is_translucent(In(Lobes) lobes) { return largest(lobes.back_albedo + lobes.wrap_albedo) > 0.0f; }

FORMULA Mask takes_light_from_behind(In(Lobes) lobes, In(Vec3) to_light) {
    return is_translucent(lobes) || (lobes.coat_albedo > 0.0f && dot3(lobes.coat_normal, to_light) > 0.0f);
}

FORMULA Brdf make_layered_brdf(In(Surface) surface, In(Layering) layering, In(Responses) responses) {
    const Vec2 response = responses.base;
    Lobes lobes;
    lobes.coat_normal = coat_normal_of(surface, layering);
    lobes.coat_roughness = layering.clearcoat_roughness;
    lobes.coat = make_ggx(lobes.coat_roughness, view_cosine_of(lobes.coat_normal, surface.outgoing));
    lobes.coat_f90 =
        layering.clearcoat * (1.0f + kDielectricF0 * (reciprocal(responses.coat.x + responses.coat.y) - 1.0f));
    lobes.coat_albedo = lobes.coat_f90 * (kDielectricF0 * responses.coat.x + responses.coat.y);
    Real share = 1.0f - lobes.coat_albedo;

    lobes.sheen_albedo = xyz(layering.sheen) * (responses.sheen.x * share);
    lobes.sheen_color = xyz(layering.sheen) * (responses.sheen.y * share);
    if (any_lane(has_sheen(lobes))) lobes.sheen = make_sheen(layering.sheen.w, view_cosine_of(surface));
    share -= largest(lobes.sheen_albedo);

    Vec3 dielectric_f0 = min(layering.reflectance, Vec3(1.0f)) * layering.specular;
    Vec3 dielectric_f90 = Vec3(layering.specular);
    Vec3 metal_f0 = surface.base_color;
    Vec3 metal_f90 = Vec3(1.0f);
    const Mask filmed = layering.iridescence > 0.0f;
    if (any_lane(filmed)) {
        // One colour for the whole lobe, taken at the angle where Schlick's curve has its mean over the lobe.
        const Real cosine_ = 1.0f - power(divide(response.y, response.x + response.y), 0.2f);
        const Vec3 film = film_reflectance(layering.film_ior, layering.film_thickness,
                                           lerp(dielectric_f0, metal_f0, surface.metallic), cosine_);
        dielectric_f0 = select(filmed, lerp(dielectric_f0, film, layering.iridescence), dielectric_f0);
        dielectric_f90 = select(filmed, lerp(dielectric_f90, film, layering.iridescence), dielectric_f90);
        metal_f0 = select(filmed, lerp(metal_f0, film, layering.iridescence), metal_f0);
        metal_f90 = select(filmed, lerp(metal_f90, film, layering.iridescence), metal_f90);
    }
    const Vec3 dielectric = lobe_albedo(dielectric_f0, dielectric_f90, response);
    const Vec3 f0 = lerp(dielectric_f0, metal_f0, surface.metallic);
    const Vec3 f90 = lerp(dielectric_f90, metal_f90, surface.metallic);
    Brdf brdf;
    brdf.specular_albedo = lerp(dielectric, lobe_albedo(metal_f0, metal_f90, response), surface.metallic) * share;
    const Vec3 gain = divide(brdf.specular_albedo, f0 * response.x + f90 * response.y + 1e-9f);
    brdf.f0 = f0 * gain;
    brdf.f90 = f90 * gain;
    brdf.ggx = make_ggx(surface.roughness, view_cosine_of(surface));
    share *= (1.0f - surface.metallic) * max(1.0f - largest(dielectric), 0.0f);

    lobes.clear_albedo = surface.base_color * (share * layering.transmission);
    share *= 1.0f - layering.transmission;
    lobes.back_albedo = xyz(layering.diffuse_transmission) * (share * layering.diffuse_transmission.w);
    share *= 1.0f - layering.diffuse_transmission.w;
    lobes.wrap_albedo = surface.base_color * xyz(layering.subsurface) * (share * layering.subsurface.w);
    brdf.diffuse_albedo = surface.base_color * (share * (1.0f - layering.subsurface.w));

    lobes.tangent = tangent_of(surface, layering);
    lobes.alphas = stretched_alphas(surface.roughness, layering.anisotropy);
    brdf.lobes = lobes;
    brdf.layered = true;
    return brdf;
}

// Each of these is a lobe times the light's cosine, for a unit `incoming` on either side of the surface.

FORMULA Vec3 specular_scattered(In(Brdf) brdf, In(Surface) surface, In(Vec3) incoming) {
    const Real light_cosine = max(dot3(surface.normal, incoming), 0.0f);
    Vec2 lobe = ggx_lobe(brdf.ggx, surface.normal, incoming + surface.outgoing, light_cosine);
    if (any_lane(is_stretched(brdf))) {
        const Basis frame = stretch_frame(surface, brdf.lobes.tangent);
        const Vec3 view = Vec3(xy(into_basis(frame, surface.outgoing)), brdf.ggx.view_cosine);
        const Vec3 light = Vec3(xy(into_basis(frame, incoming)), light_cosine);
        lobe.x = select(is_stretched(brdf), stretched_lobe(brdf.lobes.alphas, view, light), lobe.x);
    }
    return lerp(brdf.f0, brdf.f90, lobe.y) * (lobe.x * light_cosine * kInversePi);
}

FORMULA Real coat_scattered(In(Lobes) lobes, In(Surface) surface, In(Vec3) incoming) {
    const Real light_cosine = max(dot3(lobes.coat_normal, incoming), 0.0f);
    const Vec2 lobe = ggx_lobe(lobes.coat, lobes.coat_normal, incoming + surface.outgoing, light_cosine);
    return lobes.coat_f90 * lerp(kDielectricF0, 1.0f, lobe.y) * (lobe.x * light_cosine * kInversePi);
}

FORMULA Vec3 sheen_scattered(In(Lobes) lobes, In(Surface) surface, In(Vec3) incoming) {
    const Real light_cosine = saturate(dot3(surface.normal, incoming));
    return lobes.sheen_color * sheen_lobe(lobes.sheen, incoming + surface.outgoing, light_cosine);
}

/// All lobes but specular transmission: the radiance that leaves for each lux that arrives from `incoming`.
FORMULA Vec3 scattered(In(Brdf) brdf, In(Surface) surface, In(Vec3) incoming) {
    const Real cosine_ = dot3(surface.normal, incoming);
    const Vec3 diffuse = brdf.diffuse_albedo * max(cosine_, 0.0f) + brdf.lobes.back_albedo * max(-cosine_, 0.0f) +
                         brdf.lobes.wrap_albedo * (0.25f + 0.25f * cosine_);
    Vec3 sum = diffuse * kInversePi + specular_scattered(brdf, surface, incoming);
    // Lanes without one of these add zeros.
    if (any_lane(has_sheen(brdf.lobes))) sum += sheen_scattered(brdf.lobes, surface, incoming);
    if (any_lane(brdf.lobes.coat_albedo > 0.0f)) sum += Vec3(coat_scattered(brdf.lobes, surface, incoming));
    return sum;
}

/// The environment is read this many times along an anisotropic lobe.
constexpr uint kStreakTaps = 8u;

/// How rough the lobe is along its tangent, beyond what it is across.
FORMULA Real streak_alpha(In(Lobes) lobes) { return root(square(lobes.alphas.x) - square(lobes.alphas.y)); }

/// How much of the specular lobe the taps take over from the one reading in the mirror direction.
FORMULA Real streak_share(In(Lobes) lobes) { return saturate(8.0f * streak_alpha(lobes)); }

/// Rough enough for neighbouring taps to overlap.
FORMULA Real streak_roughness(In(Lobes) lobes) { return root(max(lobes.alphas.y, 0.125f * streak_alpha(lobes))); }

/// A tap's direction and its weight. The facets' slopes along the tangent are evenly spaced quantiles of GGX's.
FORMULA Vec4 streak_tap(In(Lobes) lobes, In(Surface) surface, uint tap) {
    const Real quantile = divide(to_real(2u * tap + 1u), to_real(kStreakTaps)) - 1.0f;
    const Real slope = streak_alpha(lobes) * quantile * inverse_root(1.0f - quantile * quantile);
    const Vec3 facet = surface.normal + lobes.tangent * slope;
    const Vec3 direction = mirror(surface.outgoing, unit(facet));
    // Facets count as much as they show, and light that they send into the surface comes out along the others.
    const Real weight = max(dot3(facet, surface.outgoing), 0.0f) * saturate(8.0f * dot3(direction, surface.normal));
    return Vec4(lerp(direction, surface.normal, square(lobes.alphas.y)), weight + 1e-6f);
}

// What the added lobes reflect of the irradiance in front and of that behind. Three parts to one give the subsurface
// lobe its mean and its slope along the normal.
FORMULA Vec3 albedo_in_front(In(Lobes) lobes) { return lobes.sheen_albedo + lobes.wrap_albedo * 0.75f; }
FORMULA Vec3 albedo_behind(In(Lobes) lobes) { return lobes.back_albedo + lobes.wrap_albedo * 0.25f; }

END_FORMULAS

#include "reference/lib/lighting.h"

#include "common/shading/falloff.h"
#include "reference/lib/light_search.h"
#include "reference/lib/shadows.h"

BEGIN_FORMULAS

namespace {

void add_light(const Lighting& lighting, const LightRecord& light, const Surface& surface, const Brdf& brdf,
               Mask in_range, Vec3& sum) {
    const Vec3 to_light = light.position - surface.position;
    const Real distance_squared = norm_squared(to_light);
    const Mask lit = in_range && (surface.layers & light.layers) != 0u && dot3(surface.normal, to_light) > 0.0f;
    if (!any(lit)) return;
    const Real inverse_distance = inverse_root(distance_squared + kTinySquare);
    const Vec3 incoming = to_light * inverse_distance;
    Real strength = falloff(light, incoming, distance_squared, inverse_distance, lighting.local.greatest_falloff);
    if (light.shadow != kNoShadow) strength *= local_visibility(lighting, light, surface, lit && strength > 0.0f);
    const Vec3 contribution = reflected(brdf, surface, incoming, max(dot3(surface.normal, incoming), 0.0f)) *
                              (Vec3(light.intensity) * strength);
    TRACE(light.position);
    TRACE(strength);
    TRACE(contribution);
    sum = select(lit, sum + contribution, sum);
}

}  // namespace

Brdf brdf_at(const Lighting& lighting, const Surface& surface) {
    const Vec2 response =
        sample_cell(lighting.ambient.response, response_cell(view_cosine_of(surface), surface.roughness));
    TRACE(response);
    return make_brdf(surface, response);
}

Vec3 direct_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf, Real sun_share, Mask active) {
    Vec3 sum(0.0f);
    for_each_candidate(
        lighting, surface, active, [&](uint index, Mask lanes) __attribute__((always_inline)) {
            const LightRecord& light = element(lighting.local.lights, index);
            const Mask in_range = lanes && norm_squared(light.position - surface.position) < light.range_squared;
            if (any(in_range)) add_light(lighting, light, surface, brdf, in_range, sum);
        });

    const Real sun_cosine = dot3(surface.normal, lighting.sun.towards);
    const Mask sunlit = active && sun_cosine > 0.0f;
    if ((lighting.features & kLightingSun) == 0 || !any(sunlit)) return sum;
    const Real visibility = sun_visibility(lighting, surface, sunlit) * sun_share;
    const Vec3 sunlight = reflected(brdf, surface, lighting.sun.towards, max(sun_cosine, 0.0f)) *
                          (Vec3(lighting.sun.illuminance) * visibility);
    TRACE(visibility);
    TRACE(sunlight);
    return select(sunlit, sum + sunlight, sum);
}

AmbientLight ambient_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf) {
    return {.diffuse = ambient_diffuse(lighting, surface.position, surface.normal),
            .diffuse_weight = brdf.diffuse_albedo * surface.occlusion,
            .specular = ambient_radiance(lighting, surface.position, lobe_direction(surface), surface.roughness),
            .specular_weight = brdf.specular_albedo * surface.occlusion,
            .coats = Vec3(0.0f)};
}

END_FORMULAS

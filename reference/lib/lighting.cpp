#include "reference/lib/lighting.h"

#include <array>
#include <vector>

#include "common/shading/falloff.h"
#include "common/shading/layered_brdf.h"
#include "reference/lib/layers.h"
#include "reference/lib/light_search.h"
#include "reference/lib/rect_light.h"
#include "reference/lib/shadows.h"

BEGIN_FORMULAS

namespace {

/// Layers can take light from behind the normal: a clearcoat has its own, and some lobes let light through.
FORMULA Mask may_take_light(const Surface& surface, const Brdf& brdf, const Vec3& to_light) {
    const Mask facing = dot3(surface.normal, to_light) > 0.0f;
    return any(brdf.layered) ? facing || takes_light_from_behind(brdf.lobes, to_light) : facing;
}

FORMULA Vec3 response_to(const Surface& surface, const Brdf& brdf, const Vec3& incoming) {
    const Vec3 plain = reflected(brdf, surface, incoming, max(dot3(surface.normal, incoming), 0.0f));
    if (any(brdf.layered)) [[unlikely]]
        return select(brdf.layered, layered_response(brdf, surface, incoming), plain);
    return plain;
}

void add_light(const Lighting& lighting, const LightRecord& light, const Surface& surface, const Brdf& brdf,
               Mask reached, Vec3& sum) {
    const Vec3 to_light = light.position - surface.position;
    const Real distance_squared = norm_squared(to_light);

    Mask lit = reached && may_take_light(surface, brdf, to_light);
    if (!any(lit)) return;
    const Real inverse_distance = inverse_root(distance_squared + kTinySquare);
    const Vec3 incoming = to_light * inverse_distance;
    Real strength = falloff(light, incoming, distance_squared, inverse_distance, lighting.local.greatest_falloff);
    lit = lit && strength > 0.0f;
    if (!any(lit)) return;
    if (light.shadow != kNoShadow) strength *= local_visibility(lighting, light, surface, lit);
    const Vec3 contribution = response_to(surface, brdf, incoming) * (Vec3(light.intensity) * strength);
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
    Brdf brdf = make_brdf(surface, response);
    if (const Mask layered = has_layers(surface.layering); any(layered)) {
        // The other lanes unpack to layers that add nothing.
        const Brdf with_layers = layered_brdf_at(lighting, surface, unpack_layering(surface.layering), response);
        brdf.diffuse_albedo = select(layered, with_layers.diffuse_albedo, brdf.diffuse_albedo);
        brdf.specular_albedo = select(layered, with_layers.specular_albedo, brdf.specular_albedo);
        brdf.f0 = select(layered, with_layers.f0, brdf.f0);
        brdf.f90 = select(layered, with_layers.f90, brdf.f90);
        brdf.layered = layered;
        brdf.lobes = with_layers.lobes;
    }
    return brdf;
}

Vec3 direct_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf, Real sun_share, Mask active) {
    thread_local std::array<std::vector<NearLight>, 2> kept;
    std::vector<NearLight>& points = kept[0];
    std::vector<NearLight>& rects = kept[1];
    points.clear();
    rects.clear();
    for_each_candidate(
        lighting, surface, active, [&](uint index, Mask lanes) __attribute__((always_inline)) {
            const LightRecord& light = element(lighting.local.lights, index);
            const Mask in_range = lanes && norm_squared(light.position - surface.position) < light.range_squared;
            const Mask reached = in_range && (surface.layers & light.layers) != 0u;
            if (any(reached)) (light.type == kRectLight ? rects : points).push_back({&light, reached});
        });
    // Rects are worked out first, as in the shaders, so that the two sides' traces line up.
    const Vec3 from_rects = rects.empty() ? Vec3(0.0f) : rect_light(lighting, surface, brdf, rects);
    Vec3 sum(0.0f);
    for (const NearLight& point : points) add_light(lighting, *point.light, surface, brdf, point.reached, sum);
    sum += from_rects;

    const Mask sunlit = active && may_take_light(surface, brdf, lighting.sun.towards);
    if ((lighting.features & kLightingSun) == 0 || !any(sunlit)) return sum;
    const Real visibility = sun_visibility(lighting, surface, sunlit) * sun_share;
    const Vec3 sunlight =
        response_to(surface, brdf, lighting.sun.towards) * (Vec3(lighting.sun.illuminance) * visibility);
    TRACE(visibility);
    TRACE(sunlight);
    return select(sunlit, sum + sunlight, sum);
}

AmbientLight ambient_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf) {
    AmbientLight light{
        .diffuse = ambient_diffuse(lighting, surface.position, surface.normal),
        .diffuse_weight = brdf.diffuse_albedo * surface.occlusion,
        .specular = ambient_radiance(lighting, surface.position, lobe_direction(surface), surface.roughness),
        .specular_weight = brdf.specular_albedo * surface.occlusion,
        .coats = Vec3(0.0f)};
    if (any(brdf.layered)) {
        light.diffuse_weight += albedo_in_front(brdf.lobes) * surface.occlusion;
        light.specular_weight *= 1.0f - streak_share(brdf.lobes);
        light.coats = ambient_coats(lighting, surface, brdf) * surface.occlusion;
    }
    return light;
}

END_FORMULAS

// Lights a surface with `pass.lighting`, whose feature bits must be the low ones of the pass's `features`. A pass takes
// these steps in order, so that the local lights' loops, which need the most registers, come first: brdf_at,
// rect_light, direct_light, then ambient_light.
#pragma once

#include "common/shading/brdf.h"
#include "common/shading/falloff.h"
#include "lib/layers.glsl"
#include "lib/light_search.glsl"
#include "lib/rect_light.glsl"
#include "lib/shadows.glsl"

Surface load_surface(const GBuffer gbuffer, ivec2 pixel, float depth) {
    Surface surface = unpack_surface(pass.lighting.view, pixel, depth, load(gbuffer.normals, pixel),
                                     load(gbuffer.albedo, pixel), load(gbuffer.finish, pixel));
    if (kHasLayers) surface.layering.body = load(gbuffer.body, pixel);
    if (kHasLayers && has_layers(surface.layering)) surface.layering.coats = load(gbuffer.coats, pixel);
    return surface;
}

Brdf brdf_at(const Surface surface) {
    const vec2 response =
        sample_cell(pass.lighting.ambient.response, response_cell(view_cosine_of(surface), surface.roughness));
    TRACE(response);
    if (kHasLayers && has_layers(surface.layering))
        return layered_brdf_at(surface, unpack_layering(surface.layering), response);
    return make_brdf(surface, response);
}

// Layers can take light from behind the normal: a clearcoat has its own, and some lobes let light through.
bool may_take_light(const Surface surface, const Brdf brdf, vec3 to_light) {
    const bool facing = dot3(surface.normal, to_light) > 0.0f;
    return facing || (kHasLayers && brdf.layered && takes_light_from_behind(brdf.lobes, to_light));
}

vec3 response_to(const Surface surface, const Brdf brdf, vec3 incoming) {
    if (kHasLayers && brdf.layered) return scattered(brdf, surface, incoming);
    return reflected(brdf, surface, incoming, max(dot3(surface.normal, incoming), 0.0f));
}

bool reaches(uint index, const Surface surface) {
    const vec3 to_light = element(pass.lighting.local.lights, index).position - surface.position;
    if (norm_squared(to_light) >= element(pass.lighting.local.lights, index).range_squared) return false;
    return (surface.layers & element(pass.lighting.local.lights, index).layers) != 0u;
}

void add_light(const LightRecord light, const Surface surface, const Brdf brdf, inout vec3 sum) {
    const vec3 to_light = light.position - surface.position;
    const float distance_squared = norm_squared(to_light);
    if (!may_take_light(surface, brdf, to_light)) return;
    const float inverse_distance = inverse_root(distance_squared + kTinySquare);
    const vec3 incoming = to_light * inverse_distance;
    float strength = falloff(light, incoming, distance_squared, inverse_distance, pass.lighting.local.greatest_falloff);
    if (strength <= 0.0f) return;
    if ((kFeatures & kLightingLocalShadows) != 0u && light.shadow != kNoShadow) {
        strength *= local_visibility(light, surface);
    }
    const vec3 contribution = response_to(surface, brdf, incoming) * (light.intensity * strength);
    TRACE(light.position);
    TRACE(strength);
    TRACE(contribution);
    sum += contribution;
}

// Rects have a loop of their own, so that lanes do this long work together and share what it needs.
vec3 rect_light(const Surface surface, const Brdf brdf) {
    vec3 sum = vec3(0.0f);
    LightSearch search = start_search(cluster_at(surface.pixel, surface.depth));
    if (!kHasRects || !next_batch(search, surface.position)) return sum;
    uvec2 rects = near_lights(search, surface.position).rects;
    if (subgroupAll(rects == uvec2(0u) && is_last_batch(search))) return sum;

    const CosineFit fit = specular_cosine(brdf, surface, specular_fit(surface, brdf));
    while (true) {
        while (rects != uvec2(0u)) {
            const uint index = take_light(search, rects);
            if (reaches(index, surface))
                add_rect_light(element(pass.lighting.local.lights, index), surface, brdf, fit, sum);
        }
        if (!next_batch(search, surface.position)) break;
        rects = near_lights(search, surface.position).rects;
    }
    return sum;
}

// Point and spot lights, then what rect_light() gave, then the sun, of which `sun_share` gets past whatever the shadow
// maps do not know of. In nits.
vec3 direct_light(const Surface surface, const Brdf brdf, vec3 from_rects, float sun_share) {
    const uint cluster = cluster_at(surface.pixel, surface.depth);
    if (pass.lighting.local.culling == kCullByClusters) TRACE(cluster);
    vec3 sum = vec3(0.0f);
    for (LightSearch search = start_search(cluster); next_batch(search, surface.position);) {
        for (uvec2 points = near_lights(search, surface.position).points; points != uvec2(0u);) {
            const uint index = take_light(search, points);
            if (reaches(index, surface)) add_light(element(pass.lighting.local.lights, index), surface, brdf, sum);
        }
    }
    sum += from_rects;

    if ((kFeatures & kLightingSun) == 0u || !may_take_light(surface, brdf, pass.lighting.sun.towards)) return sum;
    const float visibility = sun_visibility(surface) * sun_share;
    const vec3 sunlight =
        response_to(surface, brdf, pass.lighting.sun.towards) * (pass.lighting.sun.illuminance * visibility);
    TRACE(visibility);
    TRACE(sunlight);
    return sum + sunlight;
}

AmbientLight ambient_light(const Surface surface, const Brdf brdf) {
    AmbientLight light =
        AmbientLight(ambient_diffuse(surface.position, surface.normal), brdf.diffuse_albedo * surface.occlusion,
                     ambient_radiance(surface.position, lobe_direction(surface), surface.roughness),
                     brdf.specular_albedo * surface.occlusion, vec3(0.0f));
    if (kHasLayers && brdf.layered) {
        light.diffuse_weight += albedo_in_front(brdf.lobes) * surface.occlusion;
        light.specular_weight *= 1.0f - streak_share(brdf.lobes);
        light.coats = ambient_coats(surface, brdf) * surface.occlusion;
    }
    return light;
}

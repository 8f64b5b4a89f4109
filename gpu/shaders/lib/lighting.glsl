// Lights a surface with `pass.lighting`, whose feature bits must be the low ones of the pass's `features`. A pass takes
// these steps in order, so that the local lights' loop, which needs the most registers, comes first: brdf_at,
// direct_light, then ambient_light.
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
    if ((kFeatures & kLightingLocalShadows) != 0u && light.shadow != kNoShadow && strength > 0.0f) {
        strength *= local_visibility(light, surface);
    }
    const vec3 contribution = response_to(surface, brdf, incoming) * (light.intensity * strength);
    TRACE(light.position);
    TRACE(strength);
    TRACE(contribution);
    sum += contribution;
}

// They have a loop of their own, so that lanes do this long work together and share what it needs.
void add_rect_lights(Batch batch, Walk rest, const Surface surface, const Brdf brdf, inout vec3 sum) {
    const CosineFit fit = specular_cosine(brdf, surface, specular_fit(surface, brdf));
    LightSearch search = LightSearch(0u, 0u, rest);
    for (bool more = true; more;) {
        while (has_lights(batch)) {
            const uint index = take_light(batch);
            if (reaches(index, surface))
                add_rect_light(element(pass.lighting.local.lights, index), surface, brdf, fit, sum);
        }
        more = subgroupAny(is_walking(search.walk));
        if (more) {
            uvec4 rects;
            batch = next_batch(search, surface.position, rects);
            batch.entries = rects;
        }
    }
}

// Point and spot lights, then rect lights, then the sun, of which `sun_share` gets past whatever the shadow maps do not
// know of. In nits.
vec3 direct_light(const Surface surface, const Brdf brdf, float sun_share) {
    vec3 sum = vec3(0.0f);
    LightSearch search = start_search(surface);
    // The first batch with rects, and the walk that leads to the others, if there are any.
    Batch first_rects = Batch(false, 0u, uvec4(0u));
    Walk later_rects = Walk(pass.lighting.local.tree.width, 0u);
    do {
        const Walk before = search.walk;
        uvec4 rects;
        Batch batch = next_batch(search, surface.position, rects);
        if (kHasRects && rects != uvec4(0u)) {
            if (first_rects.entries == uvec4(0u)) {
                first_rects = Batch(batch.listed, batch.first, rects);
            } else if (!is_walking(later_rects)) {
                later_rects = before;
            }
        }
        while (has_lights(batch)) {
            const uint index = take_light(batch);
            if (reaches(index, surface)) add_light(element(pass.lighting.local.lights, index), surface, brdf, sum);
        }
    } while (subgroupAny(is_walking(search.walk)));
    if (kHasRects && subgroupAny(first_rects.entries != uvec4(0u)))
        add_rect_lights(first_rects, later_rects, surface, brdf, sum);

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

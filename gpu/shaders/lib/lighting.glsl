// Lights a surface with `pass.lighting`, whose feature bits must be the low ones of the pass's `features`. A pass takes
// these steps in order, so that the local lights' loop, which needs the most registers, comes first: brdf_at,
// direct_light, then ambient_light.
#pragma once

#include "common/shading/brdf.h"
#include "common/shading/falloff.h"
#include "lib/ambient.glsl"
#include "lib/light_search.glsl"
#include "lib/shadows.glsl"

Surface load_surface(const GBuffer gbuffer, ivec2 pixel, float depth) {
    return unpack_surface(pass.lighting.view, pixel, depth, load(gbuffer.normals, pixel), load(gbuffer.albedo, pixel),
                          load(gbuffer.finish, pixel));
}

Brdf brdf_at(const Surface surface) {
    const vec2 response =
        sample_cell(pass.lighting.ambient.response, response_cell(view_cosine_of(surface), surface.roughness));
    TRACE(response);
    return make_brdf(surface, response);
}

void add_light(uint index, const Surface surface, const Brdf brdf, inout vec3 sum) {
    const vec3 to_light = element(pass.lighting.local.lights, index).position - surface.position;
    const float distance_squared = norm_squared(to_light);
    if (distance_squared >= element(pass.lighting.local.lights, index).range_squared) return;
    if (dot3(surface.normal, to_light) <= 0.0f) return;
    const LightRecord light = element(pass.lighting.local.lights, index);
    if ((surface.layers & light.layers) == 0u) return;
    const float inverse_distance = inverse_root(distance_squared + kTinySquare);
    const vec3 incoming = to_light * inverse_distance;
    float strength = falloff(light, incoming, distance_squared, inverse_distance, pass.lighting.local.greatest_falloff);
    if ((kFeatures & kLightingLocalShadows) != 0u && light.shadow != kNoShadow && strength > 0.0f) {
        strength *= local_visibility(light, surface);
    }
    const vec3 contribution =
        reflected(brdf, surface, incoming, max(dot3(surface.normal, incoming), 0.0f)) * (light.intensity * strength);
    TRACE(light.position);
    TRACE(strength);
    TRACE(contribution);
    sum += contribution;
}

// The local lights, then the sun, of which `sun_share` gets past whatever the shadow maps do not know of. In nits.
vec3 direct_light(const Surface surface, const Brdf brdf, float sun_share) {
    vec3 sum = vec3(0.0f);
    for (LightSearch search = start_search(surface); is_searching(search);) {
        const uint index = next_candidate(search, surface.position);
        if (index != kNoLight) add_light(index, surface, brdf, sum);
    }

    const float sun_cosine = dot3(surface.normal, pass.lighting.sun.towards);
    if ((kFeatures & kLightingSun) == 0u || sun_cosine <= 0.0f) return sum;
    const float visibility = sun_visibility(surface) * sun_share;
    const vec3 sunlight =
        reflected(brdf, surface, pass.lighting.sun.towards, sun_cosine) * (pass.lighting.sun.illuminance * visibility);
    TRACE(visibility);
    TRACE(sunlight);
    return sum + sunlight;
}

// The surface reflects diffuse * diffuse_weight + specular * specular_weight + coats, in nits. The parts are kept apart
// for screen-space light to dim or replace.
struct AmbientLight {
    vec3 diffuse;
    vec3 diffuse_weight;
    vec3 specular;
    vec3 specular_weight;
    vec3 coats;
};

AmbientLight ambient_light(const Surface surface, const Brdf brdf) {
    return AmbientLight(ambient_diffuse(surface.position, surface.normal), brdf.diffuse_albedo * surface.occlusion,
                        ambient_radiance(surface.position, lobe_direction(surface), surface.roughness),
                        brdf.specular_albedo * surface.occlusion, vec3(0.0f));
}

// The lobes of layered materials: their tables, and what they take of ambient light.
#pragma once

#include "common/shading/layered_brdf.h"
#include "lib/ambient.glsl"

const bool kHasLayers = (kFeatures & kLightingLayers) != 0u;

vec2 stretched_response(const Surface surface, const Layering layering) {
    const ReadRg16Unorm table = pass.lighting.tables.stretched;
    const Cell tables = stretched_tables(surface, layering);
    const vec2 top = lerp(sample_cell(table, stretched_cell(surface, tables, 0)),
                          sample_cell(table, stretched_cell(surface, tables, 1)), tables.share.x);
    const vec2 bottom = lerp(sample_cell(table, stretched_cell(surface, tables, 2)),
                             sample_cell(table, stretched_cell(surface, tables, 3)), tables.share.x);
    return lerp(top, bottom, tables.share.y);
}

// `response` is that of the specular lobe without anisotropy.
Brdf layered_brdf_at(const Surface surface, const Layering layering, vec2 response) {
    const float coat_cosine = view_cosine_of(coat_normal_of(surface, layering), surface.outgoing);
    Responses responses;
    responses.base = layering.anisotropy > 0.0f ? stretched_response(surface, layering) : response;
    responses.coat =
        sample_cell(pass.lighting.ambient.response, response_cell(coat_cosine, layering.clearcoat_roughness));
    responses.sheen = vec2(0.0f);
    if (largest(layering.sheen.rgb) > 0.0f) {
        responses.sheen =
            sample_cell(pass.lighting.tables.sheen, lobe_cell(view_cosine_of(surface), layering.sheen.w, kSheenSide));
    }
    const Brdf brdf = make_layered_brdf(surface, layering, responses);
    TRACE(responses.base);
    TRACE(responses.coat);
    TRACE(responses.sheen);
    TRACE(brdf.specular_albedo);
    TRACE(brdf.diffuse_albedo);
    return brdf;
}

vec3 streak_radiance(const Surface surface, const Lobes lobes) {
    vec4 sum = vec4(0.0f);
    for (uint i = 0u; i < kStreakTaps; ++i) {
        const vec4 tap = streak_tap(lobes, surface, i);
        sum += vec4(ambient_radiance(surface.position, tap.xyz, streak_roughness(lobes)), 1.0f) * tap.w;
    }
    return sum.rgb * reciprocal(sum.w);
}

// The ambient light of the lobes that neither the diffuse nor the mirror direction stands for, in nits.
vec3 ambient_coats(const Surface surface, const Brdf brdf) {
    const Lobes lobes = brdf.lobes;
    vec3 coats = vec3(0.0f);
    if (lobes.coat_albedo > 0.0f) {
        const vec3 direction = lobe_direction(lobes.coat_normal, surface.outgoing, lobes.coat_roughness);
        coats += ambient_radiance(surface.position, direction, lobes.coat_roughness) * lobes.coat_albedo;
    }
    if (is_translucent(lobes)) coats += ambient_diffuse(surface.position, -surface.normal) * albedo_behind(lobes);
    if (is_stretched(brdf)) coats += streak_radiance(surface, lobes) * (brdf.specular_albedo * streak_share(lobes));
    TRACE(coats);
    return coats;
}

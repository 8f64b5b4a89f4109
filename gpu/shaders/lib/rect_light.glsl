// Lights a surface with the rect lights of `pass.lighting`.
#pragma once

#include "common/shading/falloff.h"
#include "common/shading/rect_light.h"
#include "lib/layers.glsl"
#include "lib/shadows.glsl"

vec4 specular_fit(const Surface surface, const Brdf brdf) {
    const ReadRgba16f table = pass.lighting.tables.ltc;
    const vec4 dielectric = sample_cell(table, ltc_cell(brdf.ggx.view_cosine, surface.roughness, false));
    const float share = metal_fit_share(brdf);
    if (share <= 0.0f) return dielectric;
    return lerp(dielectric, sample_cell(table, ltc_cell(brdf.ggx.view_cosine, surface.roughness, true)), share);
}

vec3 rect_layers(const Surface surface, const Lobes lobes, const RectLight seen, float form_factor) {
    vec3 sum = vec3(0.0f);
    if (lobes.coat_albedo > 0.0f && rises_above(seen, lobes.coat_normal)) {
        const vec4 fit =
            sample_cell(pass.lighting.tables.ltc, ltc_cell(lobes.coat.view_cosine, lobes.coat_roughness, false));
        sum += rect_coat(lobes, surface, seen.rect, fit);
    }
    if (has_sheen(lobes)) sum += rect_sheen(lobes, surface, seen.rect);
    if (is_translucent(lobes)) sum += rect_translucence(lobes, surface, seen, form_factor);
    return sum;
}

// The surface is within the light's range and shares a layer with it.
void add_rect_light(const LightRecord light, const Surface surface, const Brdf brdf, const CosineFit fit,
                    inout vec3 sum) {
    if (dot3(light.direction, light.position - surface.position) >= 0.0f) return;
    const RectLight seen = rect_light_from(light, surface.position);
    const bool layered = kHasLayers && brdf.layered;
    const bool above = rises_above(seen, surface.normal);
    if (!(above || layered)) return;
    float window = range_window(light, norm_squared(seen.rect.centre));
    if ((kFeatures & (kLightingLocalShadows | kLightingRectsUnshadowed)) == kLightingLocalShadows &&
        light.shadow != kNoShadow) {
        window *= local_visibility(light, surface);
    }
    if (window <= 0.0f) return;

    const float form_factor = form_factor_of(seen, surface.normal);
    vec3 share = vec3(0.0f);
    if (above) share = brdf.diffuse_albedo * form_factor + rect_specular(brdf, surface, seen.rect, fit);
    if (layered) share += rect_layers(surface, brdf.lobes, seen, form_factor);
    TRACE(window);
    TRACE(form_factor);
    TRACE(share);
    sum += share * (light.intensity * window);
}

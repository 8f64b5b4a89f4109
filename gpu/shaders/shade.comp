#include "common/shading/composite_reflection.h"
#include "common/shading/light_terms.h"
#include "lib/pass.glsl"

PIXEL_PASS(Shade)

#include "lib/lighting.glsl"

vec4 screen_light_at(ivec2 pixel, float depth) {
    if ((kFeatures & kShadeScreenLight) == 0u) return vec4(0.0f, 0.0f, 0.0f, 1.0f);
    const Quad quad = upsample_quad(pixel);
    Upsample upsample = start_upsample();
    for (int i = 0; i < 4; ++i) {
        const ivec2 texel = min(quad_texel(quad, i), size_of(pass.screen_light) - 1);
        upsample = with_texel(upsample, load(pass.screen_light, texel), load(pass.screen_light_state, texel),
                              state_depth(depth, pass.inverse_stud), quad_weight(quad, i));
    }
    return upsampled_light(upsample);
}

// The stage kShadeRectStage leaves the light of rects in scratch memory.
#define light_of_rects(pixel) Rgba32fMemory(dispatch.scratch)[index_of(pass.color, pixel)].item

void shade_rects(ivec2 pixel) {
    if (load(pass.gbuffer.emission, pixel).w <= 0.0f) return;
    const Surface surface = load_surface(pass.gbuffer, pixel, load(pass.gbuffer.depth, pixel));
    UNTRACED(const Brdf brdf = brdf_at(surface));
    light_of_rects(pixel) = as_uint(vec4(rect_light(surface, brdf), 0.0f));
}

void run(ivec2 pixel) {
    if (kStage == kShadeRectStage) {
        shade_rects(pixel);
        return;
    }
    const uint term = kFeatures & kTermMask;
    const float depth = load(pass.gbuffer.depth, pixel);
    const vec4 emission = load(pass.gbuffer.emission, pixel);
    vec4 color = vec4(term == kTermAll ? emission.rgb : vec3(term == kTermOcclusion ? 1.0f : 0.0f), 0.0f);
    uvec4 reflector = no_reflector();
    vec4 fallback = vec4(0.0f);
    if (term == kTermAll && depth >= kSkyDepth) {
        const vec3 sky = sky_radiance(-towards_viewer(pass.lighting.view, pixel_centre(pixel)));
        color = vec4(sky * pass.lighting.view.exposure, 0.0f);
    }
    if (emission.w > 0.0f) {
        const Surface surface = load_surface(pass.gbuffer, pixel, depth);
        TRACE(surface.position);
        TRACE(surface.normal);
        const Brdf brdf = brdf_at(surface);
        const float sun_share = (kFeatures & kShadeSunShare) != 0u ? load(pass.sun_share, pixel) : 1.0f;
        const vec3 from_rects = kHasRects ? as_real(light_of_rects(pixel).rgb) : vec3(0.0f);
        const vec3 direct = direct_light(surface, brdf, from_rects, sun_share);
        TRACE(direct);
        const AmbientLight ambient = ambient_light(surface, brdf);
        const vec4 screen_light = screen_light_at(pixel, surface.depth);
        TRACE(screen_light);
        LightTerms terms = light_terms(direct, ambient, screen_light, surface.roughness, pass.lighting.view.exposure);
        if ((kFeatures & kShadeLobe) != 0u)
            terms = with_lobe_reflection(terms, load(pass.lobe_reflection, pixel), ambient.specular_weight);
        TRACE(terms.diffuse);
        TRACE(terms.reflection);
        if ((kFeatures & kShadeComposite) != 0u && is_traced_roughness(surface.roughness)) {
            reflector = pack_reflector(surface.normal, surface.roughness, ambient.specular_weight);
            fallback = vec4(terms.reflection, weight_scale(ambient.specular_weight));
            terms.reflection = vec3(0.0f);
        }
        const vec3 sum = shown_light(terms, emission.rgb, term);
        const float reactive = (kFeatures & kShadeLobe) != 0u
                                   ? reflection_reactive(terms.traced, sum, surface.roughness, pass.reactivity)
                                   : 0.0f;
        color = vec4(sum, reactive);
    }
    store(pass.color, pixel, color);
    if ((kFeatures & kShadeComposite) == 0u) return;
    store(pass.reflection_surface, pixel, reflector);
    store(pass.reflection_fallback, pixel, fallback);
}

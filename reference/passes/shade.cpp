#include "common/shading/composite_reflection.h"
#include "common/shading/light_terms.h"
#include "reference/lib/lighting.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

FORMULA Vec4 screen_light_at(const Shade& pass, const Pixel& pixel, Real depth) {
    if ((pass.features & kShadeScreenLight) == 0) return {0.0f, 0.0f, 0.0f, 1.0f};
    const Quad quad = upsample_quad(pixel);
    Upsample upsample = start_upsample();
    for (int i = 0; i < 4; ++i) {
        const Ivec2 texel = min(quad_texel(quad, i), size_of(pass.screen_light) - 1);
        upsample = with_texel(upsample, load(pass.screen_light, texel), load(pass.screen_light_state, texel),
                              state_depth(depth, pass.inverse_stud), quad_weight(quad, i));
    }
    return upsampled_light(upsample);
}

}  // namespace

void run(const Shade& pass) {
    const Lighting& lighting = pass.lighting;
    const uint term = pass.features & kTermMask;
    for_each_pixel(pass.color, [&](const Pixel& pixel) {
        const Real depth = load(pass.gbuffer.depth, pixel);
        const Vec4 emission = load(pass.gbuffer.emission, pixel);
        const Mask is_sky = depth >= kSkyDepth;
        const Mask lit = emission.w > 0.0f;
        Vec4 color(term == kTermAll ? xyz(emission) : Vec3(term == kTermOcclusion ? 1.0f : 0.0f), 0.0f);
        Uvec4 reflector = no_reflector();
        Vec4 fallback(0.0f);
        if (term == kTermAll && any(is_sky)) {
            const Vec3 sky = sky_radiance(lighting.ambient.sky, -towards_viewer(lighting.view, pixel_centre(pixel)));
            color = select(is_sky, Vec4(sky * lighting.view.exposure, 0.0f), color);
        }
        if (any(lit)) {
            const Surface surface = load_surface(pass.gbuffer, lighting.view, pixel, select(lit, depth, 1.0f));
            TRACE(surface.position);
            TRACE(surface.normal);
            const Brdf brdf = brdf_at(lighting, surface);
            const Real sun_share = (pass.features & kShadeSunShare) != 0 ? load(pass.sun_share, pixel) : 1.0f;
            const Vec3 direct = direct_light(lighting, surface, brdf, sun_share, lit);
            TRACE(direct);
            const AmbientLight ambient = ambient_light(lighting, surface, brdf);
            const Vec4 screen_light = screen_light_at(pass, pixel, surface.depth);
            TRACE(screen_light);
            LightTerms terms = light_terms(direct, ambient, screen_light, surface.roughness, lighting.view.exposure);
            if ((pass.features & kShadeLobe) != 0)
                terms = with_lobe_reflection(terms, load(pass.lobe_reflection, pixel), ambient.specular_weight);
            TRACE(terms.diffuse);
            TRACE(terms.reflection);
            const Mask traced = lit && is_traced_roughness(surface.roughness);
            if ((pass.features & kShadeComposite) != 0 && any(traced)) {
                const Uvec4 packed = pack_reflector(surface.normal, surface.roughness, ambient.specular_weight);
                reflector = {select(traced, packed.x, reflector.x), select(traced, packed.y, reflector.y),
                             select(traced, packed.z, reflector.z), select(traced, packed.w, reflector.w)};
                fallback = select(traced, Vec4(terms.reflection, weight_scale(ambient.specular_weight)), fallback);
                terms.reflection = select(traced, Vec3(0.0f), terms.reflection);
            }
            const Vec3 sum = shown_light(terms, xyz(emission), term);
            const Real reactive = (pass.features & kShadeLobe) != 0
                                      ? reflection_reactive(terms.traced, sum, surface.roughness, pass.reactivity)
                                      : 0.0f;
            color = select(lit, Vec4(sum, reactive), color);
        }
        store(pass.color, pixel, color);
        if ((pass.features & kShadeComposite) == 0) return;
        store(pass.reflection_surface, pixel, reflector);
        store(pass.reflection_fallback, pixel, fallback);
    });
}

END_FORMULAS

#include "reference/lib/rect_light.h"

#include "common/shading/falloff.h"
#include "common/shading/rect_light.h"
#include "reference/lib/atlas.h"
#include "reference/lib/shadows.h"

BEGIN_FORMULAS

namespace {

Vec4 specular_fit(const ReadRgba16f& table, const Surface& surface, const Brdf& brdf) {
    const Vec4 dielectric = sample_cell(table, ltc_cell(brdf.ggx.view_cosine, surface.roughness, false));
    const Real share = metal_fit_share(brdf);
    if (!any(share > 0.0f)) return dielectric;
    return lerp(dielectric, sample_cell(table, ltc_cell(brdf.ggx.view_cosine, surface.roughness, true)), share);
}

Vec3 rect_layers(const ReadRgba16f& table, const Surface& surface, const Lobes& lobes, const RectLight& seen,
                 Real form_factor) {
    Vec3 sum(0.0f);
    if (const Mask coated = lobes.coat_albedo > 0.0f && rises_above(seen, lobes.coat_normal); any(coated)) {
        const Vec4 fit = sample_cell(table, ltc_cell(lobes.coat.view_cosine, lobes.coat_roughness, false));
        sum = select(coated, rect_coat(lobes, surface, seen.rect, fit), sum);
    }
    // Lanes without one of these add zeros.
    if (any(has_sheen(lobes))) sum += rect_sheen(lobes, surface, seen.rect);
    if (any(is_translucent(lobes))) sum += rect_translucence(lobes, surface, seen, form_factor);
    return sum;
}

FORMULA void add_rect_light(const Lighting& lighting, const LightRecord& light, const Surface& surface,
                            const Brdf& brdf, const CosineFit& fit, Mask reached, Vec3& sum) {
    Mask lit = reached && dot3(light.direction, light.position - surface.position) < 0.0f;
    if (!any(lit)) return;
    const RectLight seen = rect_light_from(light, surface.position);
    const Mask above = rises_above(seen, surface.normal);
    lit = lit && (above || brdf.layered);
    if (!any(lit)) return;
    Real window = range_window(light, norm_squared(seen.rect.centre));
    if (light.shadow != kNoShadow) window *= local_visibility(lighting, light, surface, lit);
    lit = lit && window > 0.0f;
    if (!any(lit)) return;

    const Real form_factor = form_factor_of(seen, surface.normal);
    Vec3 share(0.0f);
    if (any(lit && above)) {
        const Vec3 specular = rect_specular(brdf, surface, seen.rect, fit);
        share = select(above, brdf.diffuse_albedo * form_factor + specular, share);
    }
    if (any(lit && brdf.layered)) {
        const Vec3 layers = rect_layers(lighting.tables.ltc, surface, brdf.lobes, seen, form_factor);
        share = select(brdf.layered, share + layers, share);
    }
    TRACE(window);
    TRACE(form_factor);
    TRACE(share);
    sum = select(lit, sum + share * (Vec3(light.intensity) * window), sum);
}

}  // namespace

Vec3 rect_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf, std::span<const NearLight> rects) {
    Vec3 sum(0.0f);
    const CosineFit fit = specular_cosine(brdf, surface, specular_fit(lighting.tables.ltc, surface, brdf));
    for (const NearLight& rect : rects) add_rect_light(lighting, *rect.light, surface, brdf, fit, rect.reached, sum);
    return sum;
}

END_FORMULAS

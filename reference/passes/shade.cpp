#include "common/layout/passes/shade.h"

#include "reference/lib/lighting.h"

BEGIN_FORMULAS

void run(const Shade& pass) {
    const Lighting& lighting = pass.lighting;
    for_each_pixel(pass.color, [&](const Pixel& pixel) {
        const Real depth = load(pass.gbuffer.depth, pixel);
        const Vec4 emission = load(pass.gbuffer.emission, pixel);
        const Mask is_sky = depth >= kSkyDepth;
        const Mask lit = emission.w > 0.0f;
        Vec3 color = xyz(emission);
        if (any(is_sky)) {
            const Vec3 sky = sky_radiance(lighting.ambient.sky, -towards_viewer(lighting.view, pixel_centre(pixel)));
            color = select(is_sky, sky * lighting.view.exposure, color);
        }
        if (any(lit)) {
            const Surface surface = load_surface(pass.gbuffer, lighting.view, pixel, select(lit, depth, 1.0f));
            TRACE(surface.position);
            TRACE(surface.normal);
            const Brdf brdf = brdf_at(lighting, surface);
            const Vec3 direct = direct_light(lighting, surface, brdf,
                                             pass.sun_share.width > 0 ? load(pass.sun_share, pixel) : Real(1.0f), lit);
            const AmbientLight ambient = ambient_light(lighting, surface, brdf);
            const Vec3 indirect =
                ambient.diffuse * ambient.diffuse_weight + ambient.specular * ambient.specular_weight + ambient.coats;
            TRACE(direct);
            TRACE(indirect);
            color = select(lit, color + (direct + indirect) * lighting.view.exposure, color);
        }
        store(pass.color, pixel, Vec4(color, 0.0f));
    });
}

END_FORMULAS

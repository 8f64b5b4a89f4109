#include "common/layout/passes/shade.h"
#include "lib/pass.glsl"

PIXEL_PASS(Shade)

#include "lib/lighting.glsl"

void run(ivec2 pixel) {
    const float depth = load(pass.gbuffer.depth, pixel);
    const vec4 emission = load(pass.gbuffer.emission, pixel);
    vec3 color = emission.rgb;
    if (depth >= kSkyDepth) {
        const vec3 sky = sky_radiance(-towards_viewer(pass.lighting.view, pixel_centre(pixel)));
        color = sky * pass.lighting.view.exposure;
    }
    if (emission.w > 0.0f) {
        const Surface surface = load_surface(pass.gbuffer, pixel, depth);
        TRACE(surface.position);
        TRACE(surface.normal);
        const Brdf brdf = brdf_at(surface);
        const vec3 direct = direct_light(surface, brdf, pass.sun_share.width > 0u ? load(pass.sun_share, pixel) : 1.0f);
        const AmbientLight ambient = ambient_light(surface, brdf);
        const vec3 indirect =
            ambient.diffuse * ambient.diffuse_weight + ambient.specular * ambient.specular_weight + ambient.coats;
        TRACE(direct);
        TRACE(indirect);
        color += (direct + indirect) * pass.lighting.view.exposure;
    }
    store(pass.color, pixel, vec4(color, 0.0f));
}

// Lights a surface. A pass takes these steps in order, so that the local lights' loop, which needs the most registers,
// comes first: brdf_at, direct_light, then ambient_light.
#pragma once

#include "common/shading/brdf.h"
#include "reference/lib/ambient.h"

BEGIN_FORMULAS

FORMULA Surface load_surface(const GBuffer& gbuffer, const View& view, const Pixel& pixel, Real depth) {
    Surface surface = unpack_surface(view, pixel, depth, load(gbuffer.normals, pixel), load(gbuffer.albedo, pixel),
                                     load(gbuffer.finish, pixel));
    if (gbuffer.body.width != 0) surface.layering = {load(gbuffer.coats, pixel), load(gbuffer.body, pixel)};
    return surface;
}

Brdf brdf_at(const Lighting& lighting, const Surface& surface);

/// Point and spot lights, then rect lights, then the sun, of which `sun_share` gets past whatever the shadow maps do
/// not know of. In nits.
Vec3 direct_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf, Real sun_share, Mask active);

AmbientLight ambient_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf);

END_FORMULAS

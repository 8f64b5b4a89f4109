#include "common/layout/passes/show_lighting.h"

#include "common/shading/display.h"
#include "common/shading/sun_shadow.h"
#include "reference/lib/light_search.h"
#include "reference/lib/lighting.h"

BEGIN_FORMULAS

namespace {

Vec3 cluster_load(const Lighting& lighting, const Surface& surface) {
    const Vec3 unlisted(0.0f, 0.0f, 1.0f);
    if (lighting.local.culling != kCullByClusters) return unlisted;
    const Uint cluster = cluster_at(lighting, surface.pixel, surface.depth);
    const Uint count = load(lighting.local.clusters, cluster);
    return select(cluster == kNoCluster, unlisted,
                  select(count == kClusterOverflow, Vec3(1.0f, 0.0f, 0.0f), Vec3(0.0f, to_real(count), 0.0f)));
}

Vec3 probe_colors(const Ambient& ambient, const Vec3& position) {
    const ProbeChoice choice = choose_probes(ambient, position);
    const Vec2 shares = probe_shares(choice);
    return color_of_id(choice.first + 1u) * shares.x + color_of_id(choice.second + 1u) * shares.y;
}

Vec3 light_at(const ShowLighting& pass, const Pixel& pixel, const Surface& surface, Mask lit) {
    const Lighting& lighting = pass.lighting;
    if (pass.channel == kShownAmbientDiffuse) return ambient_diffuse(lighting, surface.position, surface.normal);
    const Brdf brdf = brdf_at(lighting, surface);
    if (pass.channel == kShownAmbientSpecular) return ambient_light(lighting, surface, brdf).specular;
    return direct_light(lighting, surface, brdf, pass.sun_share.width > 0 ? load(pass.sun_share, pixel) : Real(1.0f),
                        lit);
}

Vec3 value_at(const ShowLighting& pass, const Pixel& pixel, Real depth) {
    const Surface surface = load_surface(pass.gbuffer, pass.lighting.view, pixel, depth);
    const Vec4 emission = load(pass.gbuffer.emission, pixel);
    if (pass.channel == kShownGeometricNormal) return surface.geometric_normal;
    if (pass.channel == kShownRoughness) return Vec3(surface.roughness);
    if (pass.channel == kShownMetallic) return Vec3(surface.metallic);
    if (pass.channel == kShownEmission) return xyz(emission);
    if (pass.channel == kShownClusters) return cluster_load(pass.lighting, surface);
    if (pass.channel == kShownCascades) return cascade_colors(pass.lighting.sun, surface.position);
    if (pass.channel == kShownProbes) return probe_colors(pass.lighting.ambient, surface.position);
    const Mask lit = emission.w > 0.0f;
    return any(lit) ? select(lit, light_at(pass, pixel, surface, lit) * pass.lighting.view.exposure, Vec3(0.0f))
                    : Vec3(0.0f);
}

}  // namespace

void run(const ShowLighting& pass) {
    for_each_pixel(pass.shown, [&](const Pixel& pixel) {
        const Real depth = load(pass.gbuffer.depth, pixel);
        const Mask solid = depth < kSkyDepth;
        const Vec3 value =
            any(solid) ? select(solid, value_at(pass, pixel, select(solid, depth, 1.0f)), Vec3(0.0f)) : Vec3(0.0f);
        TRACE(value);
        store(pass.shown, pixel, Vec4(value, 0.0f));
    });
}

END_FORMULAS

#include "common/layout/passes/show_lighting.h"
#include "common/shading/display.h"
#include "lib/pass.glsl"

PIXEL_PASS(ShowLighting)

#include "lib/lighting.glsl"

vec3 cluster_load(const Surface surface) {
    const uint cluster = cluster_at(surface.pixel, surface.depth);
    if (cluster == kNoCluster) return vec3(0.0f, 0.0f, 1.0f);
    const uint count = load(pass.lighting.local.clusters, cluster);
    return count == kClusterOverflow ? vec3(1.0f, 0.0f, 0.0f) : vec3(0.0f, to_real(count), 0.0f);
}

vec3 probe_colors(vec3 position) {
    const ProbeChoice choice = choose_probes(position);
    const vec2 shares = probe_shares(choice);
    return color_of_id(choice.first + 1u) * shares.x + color_of_id(choice.second + 1u) * shares.y;
}

vec3 light_at(ivec2 pixel, const Surface surface) {
    if (pass.channel == kShownAmbientDiffuse) return ambient_diffuse(surface.position, surface.normal);
    const Brdf brdf = brdf_at(surface);
    if (pass.channel == kShownAmbientSpecular) return ambient_light(surface, brdf).specular;
    const float sun_share = pass.sun_share.width > 0u ? load(pass.sun_share, pixel) : 1.0f;
    return direct_light(surface, brdf, rect_light(surface, brdf), sun_share);
}

vec3 value_at(ivec2 pixel, float depth) {
    const Surface surface = load_surface(pass.gbuffer, pixel, depth);
    const vec4 emission = load(pass.gbuffer.emission, pixel);
    if (pass.channel == kShownGeometricNormal) return surface.geometric_normal;
    if (pass.channel == kShownRoughness) return vec3(surface.roughness);
    if (pass.channel == kShownMetallic) return vec3(surface.metallic);
    if (pass.channel == kShownEmission) return emission.rgb;
    if (pass.channel == kShownClusters) return cluster_load(surface);
    if (pass.channel == kShownCascades) return cascade_colors(pass.lighting.sun, surface.position);
    if (pass.channel == kShownProbes) return probe_colors(surface.position);
    return emission.w > 0.0f ? light_at(pixel, surface) * pass.lighting.view.exposure : vec3(0.0f);
}

void run(ivec2 pixel) {
    const float depth = load(pass.gbuffer.depth, pixel);
    const vec3 value = depth < kSkyDepth ? value_at(pixel, depth) : vec3(0.0f);
    TRACE(value);
    store(pass.shown, pixel, vec4(value, 0.0f));
}

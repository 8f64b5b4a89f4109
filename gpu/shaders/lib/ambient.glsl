// The light of `pass.lighting` that arrives at a point from all around, in nits.
#pragma once

#include "common/shading/probes.h"
#include "common/shading/volumes.h"
#include "lib/atlas.glsl"

vec3 sky_radiance(vec3 direction) {
    const Sky sky = pass.lighting.ambient.sky;
    return sample_panorama(sky.panorama, unturned(sky, direction)) * sky.scale;
}

vec3 filtered_sky(vec3 direction, float level) {
    const Ambient ambient = pass.lighting.ambient;
    return sample_atlas(ambient.filtered, ambient.atlas, unturned(ambient.sky, direction), level, 0u) *
           ambient.sky.scale;
}

ProbeChoice choose_probes(vec3 position) {
    ProbeChoice choice = no_probes();
    for (uint i = 0u; i < pass.lighting.ambient.probes.width && choice.rest > 0.0f; ++i)
        choice = with_probe(choice, i, influence_at(element(pass.lighting.ambient.probes, i).zone, position));
    return choice;
}

vec3 probe_radiance(uint probe, vec3 position, vec3 direction, float level) {
    const Ambient ambient = pass.lighting.ambient;
    const vec3 lookup = probe_direction(element(ambient.probes, probe), position, direction);
    TRACE(lookup);
    return sample_atlas(ambient.probe_maps, ambient.probe_atlas, lookup, level, probe);
}

// The mean radiance over a GGX lobe around `direction`, which need not be of unit length.
vec3 ambient_radiance(vec3 position, vec3 direction, float roughness) {
    const float level = level_of_roughness(roughness);
    if ((kFeatures & kLightingProbes) == 0u) return filtered_sky(direction, level);
    const ProbeChoice choice = choose_probes(position);
    const vec2 shares = probe_shares(choice) * pass.lighting.ambient.probe_scale;
    TRACE(choice.first);
    TRACE(shares);
    vec3 sum = choice.rest > 0.0f ? filtered_sky(direction, level) * choice.rest : vec3(0.0f);
    if (shares.x > 0.0f) sum += probe_radiance(choice.first, position, direction, level) * shares.x;
    if (shares.y > 0.0f) sum += probe_radiance(choice.second, position, direction, level) * shares.y;
    return sum;
}

vec3 volume_diffuse(const VolumeRecord volume, vec3 position, vec3 normal) {
    const ReadRgba16f texels = pass.lighting.ambient.volume_texels;
    const VolumeSample at = volume_sample(volume, position, normal);
    vec3 sum = vec3(0.0f);
    for (uint corner = 0u; corner < 8u; ++corner) {
        const uint cell = corner_texel(at, corner);
        sum += cube_irradiance(normal, load(texels, cell + at.component_x).rgb, load(texels, cell + at.component_y).rgb,
                               load(texels, cell + at.component_z).rgb) *
               corner_weight(at, corner);
    }
    return sum * volume.scale;
}

// The irradiance on a surface with that unit normal, over pi.
vec3 ambient_diffuse(vec3 position, vec3 normal) {
    if ((kFeatures & kLightingVolumes) == 0u) return filtered_sky(normal, level_of_roughness(1.0f));
    vec4 baked = vec4(0.0f);
    for (uint i = 0u; i < pass.lighting.ambient.volumes.width; ++i) {
        const float influence = influence_at(element(pass.lighting.ambient.volumes, i).zone, position);
        if (influence > 0.0f)
            baked +=
                vec4(volume_diffuse(element(pass.lighting.ambient.volumes, i), position, normal), 1.0f) * influence;
    }
    TRACE(baked);
    if (baked.w >= 1.0f) return baked.rgb * reciprocal(baked.w);
    return baked.rgb + filtered_sky(normal, level_of_roughness(1.0f)) * (1.0f - baked.w);
}

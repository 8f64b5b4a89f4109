// The light of `pass.lighting` that arrives at a point from all around, in nits.
#pragma once

#include "lib/atlas.glsl"

vec3 sky_radiance(vec3 direction) {
    const Sky sky = pass.lighting.ambient.sky;
    return sample_panorama(sky.panorama, unturned(sky, direction)) * sky.scale;
}

// The mean radiance over a GGX lobe around `direction`, which need not be of unit length.
vec3 ambient_radiance(vec3 position, vec3 direction, float roughness) {
    const Ambient ambient = pass.lighting.ambient;
    return sample_atlas(ambient.filtered, ambient.atlas, unturned(ambient.sky, direction), level_of_roughness(roughness), 0u) *
           ambient.sky.scale;
}

// The irradiance on a surface with that normal, over pi.
vec3 ambient_diffuse(vec3 position, vec3 normal) { return ambient_radiance(position, normal, 1.0f); }

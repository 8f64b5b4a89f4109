// The light that arrives at a point from all around, in nits.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/probes.h"
#include "common/shading/surface.h"
#include "reference/lib/atlas.h"

BEGIN_FORMULAS

FORMULA Vec3 sky_radiance(const Sky& sky, const Vec3& direction) {
    return sample_panorama(sky.panorama, unturned(sky, direction)) * sky.scale;
}

ProbeChoice choose_probes(const Ambient& ambient, const Vec3& position);

/// The mean radiance over a GGX lobe around `direction`, which need not be of unit length.
Vec3 ambient_radiance(const Lighting& lighting, const Vec3& position, const Vec3& direction, Real roughness);

/// The irradiance on a surface with that unit normal, over pi.
Vec3 ambient_diffuse(const Lighting& lighting, const Vec3& position, const Vec3& normal);

END_FORMULAS

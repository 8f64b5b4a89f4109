#include "reference/lib/ambient.h"

BEGIN_FORMULAS

Vec3 ambient_radiance(const Lighting& lighting, const Vec3& /*position*/, const Vec3& direction, Real roughness) {
    const Ambient& ambient = lighting.ambient;
    return sample_atlas(ambient.filtered, ambient.atlas, unturned(ambient.sky, direction),
                        level_of_roughness(roughness), 0u) *
           ambient.sky.scale;
}

Vec3 ambient_diffuse(const Lighting& lighting, const Vec3& position, const Vec3& normal) {
    return ambient_radiance(lighting, position, normal, 1.0f);
}

END_FORMULAS

#include "reference/lib/ambient.h"

#include "common/shading/volumes.h"

BEGIN_FORMULAS

namespace {

Vec3 filtered_sky(const Ambient& ambient, const Vec3& direction, Real level) {
    return sample_atlas(ambient.filtered, ambient.atlas, unturned(ambient.sky, direction), level, 0u) *
           ambient.sky.scale;
}

/// In the `active` lanes; 0 in the others.
Vec3 probe_radiance(const Ambient& ambient, Uint probe, const Vec3& position, const Vec3& direction, Real level,
                    Mask active) {
    if (!any(active)) return Vec3(0.0f);
    Vec3 lookup = direction;
    for_each_distinct(probe, active, [&](uint index, Mask lanes) {
        lookup = select(lanes, probe_direction(element(ambient.probes, index), position, direction), lookup);
    });
    TRACE(lookup);
    return select(active, sample_atlas(ambient.probe_maps, ambient.probe_atlas, lookup, level, probe), Vec3(0.0f));
}

Vec3 volume_diffuse(const ReadRgba16f& texels, const VolumeRecord& volume, const Vec3& position, const Vec3& normal) {
    const VolumeSample at = volume_sample(volume, position, normal);
    Vec3 sum(0.0f);
    for (uint corner = 0; corner < 8; ++corner) {
        const Uint cell = corner_texel(at, corner);
        sum += cube_irradiance(normal, xyz(load(texels, cell + at.component_x)),
                               xyz(load(texels, cell + at.component_y)), xyz(load(texels, cell + at.component_z))) *
               corner_weight(at, corner);
    }
    return sum * volume.scale;
}

}  // namespace

ProbeChoice choose_probes(const Ambient& ambient, const Vec3& position) {
    ProbeChoice choice = no_probes();
    for (uint i = 0; i < ambient.probes.width && any(choice.rest > 0.0f); ++i)
        choice = with_probe(choice, i, influence_at(element(ambient.probes, i).zone, position));
    return choice;
}

Vec3 ambient_radiance(const Lighting& lighting, const Vec3& position, const Vec3& direction, Real roughness) {
    const Ambient& ambient = lighting.ambient;
    const Real level = level_of_roughness(roughness);
    if ((lighting.features & kLightingProbes) == 0) return filtered_sky(ambient, direction, level);
    const ProbeChoice choice = choose_probes(ambient, position);
    const Vec2 shares = probe_shares(choice) * ambient.probe_scale;
    TRACE(choice.first);
    TRACE(shares);
    Vec3 sum = any(choice.rest > 0.0f) ? filtered_sky(ambient, direction, level) * choice.rest : Vec3(0.0f);
    sum += probe_radiance(ambient, choice.first, position, direction, level, shares.x > 0.0f) * shares.x;
    sum += probe_radiance(ambient, choice.second, position, direction, level, shares.y > 0.0f) * shares.y;
    return sum;
}

Vec3 ambient_diffuse(const Lighting& lighting, const Vec3& position, const Vec3& normal) {
    const Ambient& ambient = lighting.ambient;
    if ((lighting.features & kLightingVolumes) == 0) return filtered_sky(ambient, normal, level_of_roughness(1.0f));
    Vec4 baked(0.0f);
    for (uint i = 0; i < ambient.volumes.width; ++i) {
        const VolumeRecord& volume = element(ambient.volumes, i);
        const Real influence = influence_at(volume.zone, position);
        if (any(influence > 0.0f))
            baked += Vec4(volume_diffuse(ambient.volume_texels, volume, position, normal), 1.0f) * influence;
    }
    TRACE(baked);
    const Vec3 mean = xyz(baked) * reciprocal(max(baked.w, 1.0f));
    if (!any(baked.w < 1.0f)) return mean;
    return mean + filtered_sky(ambient, normal, level_of_roughness(1.0f)) * max(1.0f - baked.w, 0.0f);
}

END_FORMULAS

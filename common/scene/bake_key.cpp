#include "common/scene/bake_key.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/support/hash.h"

namespace twinlight {
namespace {

using Key = std::uint64_t;

template <class T>
Key hash_list(Key key, const std::vector<T>& values) {
    return hash_bytes(std::as_bytes(std::span(values)), key);
}

Key key_of(const Mesh& mesh) {
    Key key = hash_values(0, mesh.has_normals, mesh.has_tangents, mesh.has_colors);
    key =
        hash_list(hash_list(hash_list(hash_list(key, mesh.vertices), mesh.indices), mesh.second_uvs), mesh.influences);
    for (const MorphTarget& target : mesh.morph_targets)
        key = hash_list(hash_list(key, target.positions), target.normals);
    return key;
}

Key key_of(const Image& image) { return hash_list(hash_values(0, image.width, image.srgb), image.texels); }

Key key_of(const Material& m, const std::vector<Key>& images) {
    Key key = hash_values(0, m.base_color, m.metallic, m.roughness, m.emissive, m.normal_scale, m.alpha_mode,
                          m.alpha_cutoff, m.double_sided, m.unlit, m.ior, m.specular, m.specular_color, m.clearcoat,
                          m.clearcoat_roughness, m.clearcoat_normal_scale, m.sheen_color, m.sheen_roughness,
                          m.anisotropy, m.anisotropy_rotation, m.transmission, m.thickness, m.attenuation_distance,
                          m.attenuation_color, m.diffuse_transmission, m.diffuse_transmission_color, m.subsurface,
                          m.subsurface_color, m.iridescence, m.iridescence_ior, m.iridescence_thickness);
    for (const TextureMap& map : m.maps)
        key = hash_values(key, map.kind, images[map.image], map.second_uv, map.u_from_uv, map.v_from_uv, map.wrap,
                          map.nearest);
    return key;
}

Key objects_key(const Scene& scene, const Snapshot& snapshot) {
    std::vector<Key> meshes, images, materials;
    meshes.reserve(scene.meshes.size());
    images.reserve(scene.images.size());
    materials.reserve(scene.materials.size());
    for (const auto& mesh : scene.meshes) meshes.push_back(key_of(*mesh));
    for (const auto& image : scene.images) images.push_back(key_of(*image));
    for (const Material& material : scene.materials) materials.push_back(key_of(material, images));
    // A sum, so that the order in the scene file does not count.
    Key sum = 0;
    for (const Object& object : scene.objects) {
        const NodeState& node = snapshot.nodes[object.node];
        if (!node.visible) continue;
        Key key = hash_list(hash_values(meshes[object.mesh], materials[object.material], object.layers, node.world),
                            node.morph_weights);
        if (object.skin != kNone) {
            key = hash_list(key, scene.skins[object.skin].joint_from_mesh);
            for (const uint joint : scene.skins[object.skin].joints)
                key = hash_values(key, snapshot.nodes[joint].world);
        }
        sum += key;
    }
    return sum;
}

Key lighting_key(const Scene& scene, const Snapshot& snapshot) {
    const Sun& sun = snapshot.sun;
    const Environment& sky = scene.environment;
    Key sum = hash_values(0, scene.stud, sun.direction, sun.color, sun.intensity, sun.angular_radius_degrees,
                          sun.shadow, sky.color, sky.intensity, sky.rotation_degrees);
    if (sky.panorama) sum = hash_list(hash_values(sum, sky.panorama->width), sky.panorama->texels);
    for (const Light& light : snapshot.lights) {
        if (!light.visible) continue;
        sum += hash_values(0, light.type, light.position, light.direction, light.color, light.intensity, light.range,
                           light.inner_degrees, light.outer_degrees, light.size, light.layers, light.shadow);
    }
    // An unlit surface glows by the inverse of the exposure.
    const bool unlit = std::ranges::any_of(scene.materials, &Material::unlit);
    return unlit ? hash_values(sum, scene.render.exposure, scene.render.auto_exposure) : sum;
}

}  // namespace

Scene stationary_part(const Scene& scene) {
    const Snapshot snapshot = snapshot_at(scene, 0);
    const auto is_animated = [&](uint node) { return snapshot.nodes[node].animated; };
    Scene part = scene;
    std::erase_if(part.objects, [&](const Object& object) {
        if (object.mobility != Mobility::kInferred) return object.mobility == Mobility::kMoving;
        return is_animated(object.node) ||
               (object.skin != kNone && std::ranges::any_of(scene.skins[object.skin].joints, is_animated));
    });
    // Tracks refer to lights by their place, so those that move stay in the list.
    for (Light& light : part.lights) light.visible = light.visible && light.stationary;
    std::erase_if(part.tracks, [&](const Track& track) {
        return track.property == Property::kLightVisible && !scene.lights[track.target].stationary;
    });
    return part;
}

std::vector<std::uint64_t> bake_keys(const Scene& scene) {
    const Scene part = stationary_part(scene);
    const Snapshot snapshot = snapshot_at(part, 0);
    const Key seen = hash_values(objects_key(part, snapshot), lighting_key(part, snapshot));
    std::vector<Key> keys;
    keys.reserve(scene.volumes.size());
    for (const Volume& volume : scene.volumes)
        keys.push_back(hash_values(seen, volume.box, volume.cells_x, volume.cells_y, volume.cells_z));
    return keys;
}

std::vector<std::string> stale_bake_warnings(const Scene& scene) {
    std::vector<std::string> warnings;
    for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
        if (!scene.volumes[i].stale) continue;
        warnings.push_back(
            fmt::format("the bake of volume {} is stale: the scene has changed since; `twinlight bake` renews it", i));
    }
    return warnings;
}

}  // namespace twinlight

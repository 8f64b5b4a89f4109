#include "tests/support/stage.h"

#include <algorithm>

namespace twinlight::test {

Settings plain_settings(std::initializer_list<Override> overrides) {
    std::vector<Override> all = {
        {"temporal", "false"}, {"screen_space", "false"}, {"shadow_map_size", "256"}, {"local_shadow_map_size", "64"}};
    all.insert(all.end(), overrides);
    return make_settings("high", all);
}

uint add_material(Scene& scene, const Material& material) {
    scene.materials.push_back(material);
    ++scene.revisions.materials;
    return static_cast<uint>(scene.materials.size() - 1);
}

uint add_mesh(Scene& scene, std::shared_ptr<const Mesh> mesh, uint material, const Pose& pose) {
    const auto index = static_cast<uint>(std::ranges::find(scene.meshes, mesh) - scene.meshes.begin());
    if (index == scene.meshes.size()) {
        scene.meshes.push_back(std::move(mesh));
        ++scene.revisions.meshes;
    }
    scene.objects.push_back({.node = static_cast<uint>(scene.nodes.size()), .mesh = index, .material = material});
    scene.nodes.push_back({.pose = pose});
    ++scene.revisions.objects;
    return static_cast<uint>(scene.objects.size() - 1);
}

uint add_part(Scene& scene, Shape shape, const Double3& centre, const Double3& size, uint material) {
    return add_mesh(scene, unit_mesh(shape), material, {.position = centre, .scale = size});
}

std::shared_ptr<const Mesh> triangle_soup(const std::vector<Float3>& corners) {
    Mesh mesh{.has_normals = false};
    for (const Float3& corner : corners) {
        mesh.indices.push_back(static_cast<uint>(mesh.vertices.size()));
        mesh.vertices.push_back({.position = corner});
    }
    return std::make_shared<const Mesh>(std::move(mesh));
}

std::vector<Float4> Stage::render(uint frames) {
    for (uint frame = 0; frame < frames; ++frame) {
        twins.run(planner.plan(scene, settings, view));
        view.time += 1.0 / 60;
        view.reset_history = false;
    }
    return twins.read_texels(kOutputBuffer);
}

}  // namespace twinlight::test

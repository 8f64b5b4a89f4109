#include "tests/views/scenes.h"

#include <algorithm>
#include <cmath>

namespace twinlight::test {

void build_yard(Scene& scene) {
    scene.camera = {.position = {0, 1.5, 4}, .target = {0, 0.5, 0}};
    scene.environment.color = {0.3f, 0.4f, 0.5f};
    scene.sun = {.direction = {-0.5f, -1, -0.3f}, .intensity = 2};
    scene.lights.push_back({.position = {1, 1.5, 1.5}, .intensity = 3, .range = 6, .shadow = true});
    add_part(scene, Shape::kBox, {0, -0.1, 0}, {8, 0.2, 8}, add_material(scene, {.roughness = 0.2f}));
    add_part(scene, Shape::kSphere, {0.8, 0.5, 0}, {1, 1, 1},
             add_material(scene, {.base_color = {0.8f, 0.2f, 0.1f, 1}, .roughness = 0.3f}));
    const uint box = add_part(scene, Shape::kBox, {-1, 0.4, 0}, {0.8, 0.8, 0.8},
                              add_material(scene, {.base_color = {0.1f, 0.6f, 0.2f, 1}}));
    scene.tracks.push_back({.target = scene.objects[box].node, .times = {0, 1}, .values = {-1, 0.4, 0, 5, 0.4, 0}});
}

Settings full_settings(std::string_view profile, std::initializer_list<Override> overrides) {
    std::vector<Override> all = {
        {"shadow_map_size", "128"}, {"local_shadow_map_size", "32"}, {"shadow_distance", "12"}};
    all.insert(all.end(), overrides);
    return make_settings(profile, all);
}

void add_glowing(Scene& scene, const std::vector<Float3>& corners) {
    add_mesh(scene, triangle_soup(corners), add_material(scene, {.double_sided = true, .unlit = true}));
}

Material mirror_material(float roughness) { return {.metallic = 1, .roughness = roughness}; }

std::size_t count_passes(const FramePlan& plan, std::string_view type) {
    return std::ranges::count_if(plan.passes, [&](const Pass& pass) { return pass.type->name == type; });
}

std::uint64_t counter(const FramePlan& plan, const std::string& name) {
    return plan.counters.contains(name) ? plan.counters.at(name) : 0;
}

std::size_t live_bytes(const FramePlan& plan) {
    std::size_t bytes = 0;
    for (const BufferInfo& buffer : plan.buffers) bytes += buffer.bytes();
    return bytes;
}

double relative_error(const std::vector<Float4>& actual, const std::vector<Float4>& expected) {
    double error = 0;
    double total = 0;
    for (std::size_t i = 0; i < expected.size(); ++i) {
        const Float4 difference = actual.at(i) - expected[i];
        error += std::abs(difference.x) + std::abs(difference.y) + std::abs(difference.z);
        total += expected[i].x + expected[i].y + expected[i].z;
    }
    return error / total;
}

}  // namespace twinlight::test

#include "tests/support/scenes.h"

#include <algorithm>
#include <cmath>

#include "common/frame/camera.h"
#include "common/shading/projection.h"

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

uint add_ground(Scene& scene, double size, const Material& material) {
    return add_part(scene, Shape::kBox, {0, -0.5, 0}, {size, 1, size}, add_material(scene, material));
}

std::vector<Double3> world_points(Stage& stage) {
    const View view =
        make_view(make_lens(stage.scene.camera, stage.view.size, stage.scene.stud), {}, stage.scene.stud, 1);
    std::vector<Double3> points;
    for (const float depth : stage.twins.read<float>("depth")) {
        const auto index = static_cast<uint>(points.size());
        const Float2 pixel(Uint2(index % stage.view.size.x, index / stage.view.size.x));
        points.emplace_back(world_from_view(view, view_position(view, pixel + 0.5f, depth)));
    }
    return points;
}

std::vector<Float4> converged(Stage& stage, const std::string& channel, uint frames) {
    ViewRequest view = stage.view;
    view.channel = channel;
    for (uint step = 0; step < accumulation_steps(stage.settings, frames); ++step) {
        view.accumulation = {frames, step};
        stage.twins.run(stage.planner.plan(stage.scene, stage.settings, view));
    }
    return stage.twins.read_texels(kOutputBuffer);
}

double mean_in(const Stage& stage, const std::vector<Float4>& picture, Uint2 low, Uint2 high) {
    double sum = 0;
    for (uint y = low.y; y < high.y; ++y) {
        for (uint x = low.x; x < high.x; ++x) sum += picture[stage.index(x, y)].y;
    }
    return sum / ((high.x - low.x) * (high.y - low.y));
}

Float2 range_of(const std::vector<Float4>& picture) {
    const auto [least, greatest] = std::ranges::minmax(picture, {}, &Float4::y);
    return {least.y, greatest.y};
}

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

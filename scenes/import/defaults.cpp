#include "scenes/import/defaults.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/frame/exposure.h"
#include "common/math/functions.h"
#include "common/scene/limits.h"
#include "common/scene/snapshot.h"

namespace twinlight {
namespace {

constexpr int kAnimationSamples = 8;
constexpr double kFramedShare = 0.9;
constexpr Double3 kTowardsCamera{0.4, 0.3, 1};
constexpr double kFaintestLux = 0.001;
/// At a quarter of its range, a light's window still passes 99%.
constexpr double kRangeMargin = 4;

/// The bounds of a mesh as an object's joints and morph weights shape it.
Bounds deformed_bounds(const Scene& scene, const Snapshot& snapshot, const Object& object) {
    const Mesh& mesh = *scene.meshes[object.mesh];
    const NodeState& node = snapshot.nodes[object.node];
    Bounds bounds;
    for (std::size_t i = 0; i < mesh.vertices.size(); ++i) {
        Double3 point(mesh.vertices[i].position);
        for (std::size_t target = 0; target < mesh.morph_targets.size(); ++target)
            point += Double3(mesh.morph_targets[target].positions[i] * node.morph_weights[target]);
        if (object.skin == kNone) {
            bounds.add(node.world.point(point));
            continue;
        }
        const Skin& skin = scene.skins[object.skin];
        const auto by = [&](uint joint) {
            return snapshot.nodes[skin.joints[joint]].world.point(skin.joint_from_mesh[joint].point(point));
        };
        const auto& [joints, weights] = mesh.influences[i];
        bounds.add(by(joints.x) * weights.x + by(joints.y) * weights.y + by(joints.z) * weights.z +
                   by(joints.w) * weights.w);
    }
    return bounds;
}

/// For each object that is ever seen, a box around the places where animation takes it.
std::vector<Bounds> swept_bounds(const Scene& scene) {
    double duration = 0;
    for (const Track& track : scene.tracks) {
        if (track.property <= Property::kNodeVisible) duration = std::max(duration, track.times.back());
    }
    std::vector<Bounds> meshes;
    for (const auto& mesh : scene.meshes) meshes.push_back(bounds_of(*mesh));
    std::vector<Bounds> boxes(scene.objects.size());
    Animator animator;
    for (int step = 0; step <= (duration > 0 ? kAnimationSamples : 0); ++step) {
        const Snapshot& snapshot = animator.at(scene, duration * step / kAnimationSamples);
        for (std::size_t i = 0; i < boxes.size(); ++i) {
            const Object& object = scene.objects[i];
            const NodeState& node = snapshot.nodes[object.node];
            if (!node.visible) continue;
            const bool rigid = object.skin == kNone && scene.meshes[object.mesh]->morph_targets.empty();
            boxes[i].add(rigid ? transformed(meshes[object.mesh], node.world)
                               : deformed_bounds(scene, snapshot, object));
        }
    }
    std::erase_if(boxes, [](const Bounds& box) { return box.empty(); });
    return boxes;
}

struct Sphere {
    Double3 centre;
    double radius = 1;
};

/// A unit sphere stands in for nothing, or for a single point.
Sphere enclose(const std::vector<Bounds>& boxes) {
    Bounds all;
    for (const Bounds& box : boxes) all.add(box);
    if (all.empty()) return {};
    const double radius = length(all.high - all.low) / 2;
    return {all.centre(), radius > kPositive.least ? radius : 1};
}

struct SoftLight {
    Float3 direction;
    float sharpness;
    Float3 radiance;
};

Float3 studio_radiance(const Float3& direction) {
    // Key, fill, overhead and rim, all out of the default view so that the backdrop stays plain.
    static constexpr std::array<SoftLight, 4> kLights = {{{{-0.55f, 0.65f, 0.6f}, 11, {11, 10.4f, 9.5f}},
                                                          {{0.9f, 0.25f, 0.35f}, 7, {2, 2.2f, 2.5f}},
                                                          {{0.1f, 1, -0.1f}, 9, {2.5f, 2.5f, 2.5f}},
                                                          {{0.65f, 0.55f, -0.65f}, 24, {7, 7.2f, 7.6f}}}};
    constexpr Float3 kFloor{0.22f, 0.22f, 0.23f};
    constexpr Float3 kCeiling{0.5f, 0.53f, 0.58f};
    Float3 radiance = lerp(kFloor, kCeiling, ease(saturate(direction.y * 0.9f + 0.6f)));
    for (const SoftLight& light : kLights) {
        const float off_axis = 1 - dot3(direction, unit(light.direction));
        radiance += light.radiance * ease(saturate(2 - 2 * off_axis * light.sharpness));
    }
    return radiance;
}

Panorama paint_studio() {
    Panorama panorama{.width = 512, .height = 256};
    for (uint y = 0; y < panorama.height; ++y) {
        const Float2 latitude = circle_point((to_real(y) + 0.5f) / to_real(2 * panorama.height));
        for (uint x = 0; x < panorama.width; ++x) {
            const Float2 longitude = circle_point((to_real(x) + 0.5f) / to_real(panorama.width) - 0.5f);
            panorama.texels.push_back(
                studio_radiance({longitude.x * latitude.y, latitude.x, longitude.y * latitude.y}));
        }
    }
    return panorama;
}

}  // namespace

void choose_ranges(Scene& scene) {
    if (std::ranges::none_of(scene.lights, [](const Light& light) { return light.range == kUnlimitedRange; })) return;
    const Sphere whole = enclose(swept_bounds(scene));
    const Snapshot snapshot = snapshot_at(scene, 0);
    for (std::size_t i = 0; i < scene.lights.size(); ++i) {
        Light& light = scene.lights[i];
        if (light.range != kUnlimitedRange) continue;
        const double area = light.type == LightType::kRect ? double{light.size.x} * light.size.y : 1;
        const double visible = std::sqrt(area * light.intensity * largest(light.color) / kFaintestLux);
        const double across = length(snapshot.lights[i].position - whole.centre) + whole.radius;
        light.range = static_cast<float>(std::min(std::max(visible, kRangeMargin * across), kLargestValue));
    }
}

void frame_scene(Scene& scene) {
    const std::vector<Bounds> boxes = swept_bounds(scene);
    const Sphere whole = enclose(boxes);
    Camera& camera = scene.camera;
    const Double3 back = normalized(kTowardsCamera);
    const Double3 right = normalized(cross({0, 1, 0}, back));
    const Double3 up = cross(back, right);
    const Float2 half_angle = circle_point(static_cast<float>(camera.fov_degrees / 720));
    const double slope_y = kFramedShare * half_angle.y / half_angle.x;
    const double slope_x = slope_y * scene.render.size.x / scene.render.size.y;

    // Each side of the frustum is pushed in until it touches a box; the camera goes where opposite sides meet.
    const auto fit = [&](const Double3& axis, double slope) {
        std::array<double, 2> reach{};
        for (const int side : {0, 1}) {
            const Double3 normal = (side == 0 ? axis : -axis) + back * slope;
            reach[side] = boxes.empty() ? whole.radius : -kLargestValue;
            for (const Bounds& box : boxes) {
                const Double3 corner(normal.x > 0 ? box.high.x : box.low.x, normal.y > 0 ? box.high.y : box.low.y,
                                     normal.z > 0 ? box.high.z : box.low.z);
                reach[side] = std::max(reach[side], dot(corner - whole.centre, normal));
            }
        }
        return std::pair{axis * ((reach[0] - reach[1]) / 2), (reach[0] + reach[1]) / (2 * slope)};
    };
    const auto [shift_x, distance_x] = fit(right, slope_x);
    const auto [shift_y, distance_y] = fit(up, slope_y);
    camera.target = whole.centre + shift_x + shift_y;
    camera.position = camera.target + back * std::max({distance_x, distance_y, whole.radius * 1.1});
}

std::shared_ptr<const Panorama> studio_panorama() {
    static const auto kStudio = std::make_shared<const Panorama>(paint_studio());
    return kStudio;
}

void stage_model(Scene& scene) {
    // The usual stud suits anything from a room to a large hall.
    constexpr double kFewestStudsAcross = 16;
    constexpr double kMostStudsAcross = 160;
    constexpr float kFillShare = 0.25f;
    const Sphere whole = enclose(swept_bounds(scene));
    const double across = 2 * whole.radius;
    const double stud = std::clamp(double{scene.stud}, across / kMostStudsAcross, across / kFewestStudsAcross);
    scene.stud = static_cast<float>(std::clamp(stud, kStudMetres.least, kStudMetres.most));
    scene.render.auto_exposure = true;
    // Beside a model's own lights, which may give 100,000 lux, the studio is a fill that keeps the shadows readable.
    const bool lit = scene.sun.intensity > 0 || !scene.lights.empty();
    const float fill = lit ? std::min(kFillShare / exposure_of(scene), static_cast<float>(kLargestValue)) : 0;
    scene.environment = {.color = {1, 1, 1}, .panorama = studio_panorama(), .intensity = std::max(fill, 1.0f)};
    if (scene.sun.intensity == 0) return;
    // Shadows fade out over the last fifth of their distance.
    const double farthest = length(snapshot_at(scene, 0).camera.position - whole.centre) + whole.radius;
    scene.render.settings.push_back({"shadow_distance", fmt::format("{:.3g}", std::clamp(farthest * 1.3, 0.001, 1e5))});
}

}  // namespace twinlight

#include "common/frame/probe_key.h"

#include <cmath>

#include "common/support/hash.h"

namespace twinlight {
namespace {

/// Exposure only has to keep a capture within the range of half floats, so it is rounded to this many stops, and an
/// exposure that drifts seldom costs a capture.
constexpr int kExposureStep = 4;

float rounded_exposure(float exposure) {
    int exponent = 0;
    std::frexp(exposure, &exponent);
    return std::ldexp(1.0f, (exponent + 1) & -kExposureStep);
}

std::uint64_t hash_lights(const Snapshot& snapshot) {
    std::uint64_t hash = 0;
    for (const Light& light : snapshot.lights) {
        if (!light.visible || !light.stationary) continue;
        hash = hash_values(hash, light.position, std::array{light.direction, light.color},
                           std::array{light.intensity, light.range, light.inner_degrees, light.outer_degrees,
                                      light.size.x, light.size.y},
                           std::array{static_cast<uint>(light.type), light.layers, uint{light.shadow}});
    }
    return hash;
}

}  // namespace

void ProbeKey::hash_objects(const Frame& frame, const InstanceTable& instances) {
    const Scene& scene = frame.scene;
    objects_ = 0;
    any_unlit_ = false;
    for (std::size_t i = 0; i < scene.objects.size(); ++i) {
        if (!instances.placements[i].visible || !instances.placements[i].stationary) continue;
        const Object& object = scene.objects[i];
        const NodeState& node = frame.snapshot.nodes[object.node];
        any_unlit_ = any_unlit_ || scene.materials[object.material].unlit;
        objects_ = hash_values(objects_, node.world, std::array{object.mesh, object.material, object.layers});
        if (!node.morph_weights.empty()) objects_ = hash_bytes(std::as_bytes(std::span(node.morph_weights)), objects_);
        if (object.skin == kNone) continue;
        const Skin& skin = scene.skins[object.skin];
        objects_ = hash_bytes(std::as_bytes(std::span(skin.joint_from_mesh)), objects_);
        for (const uint joint : skin.joints) objects_ = hash_values(objects_, frame.snapshot.nodes[joint].world);
    }
}

ProbeSubject ProbeKey::update(const Frame& frame, const InstanceTable& instances) {
    const Revisions& revisions = frame.scene.revisions;
    if (frame.nodes_changed || materials_ != revisions.materials) hash_objects(frame, instances);
    if (frame.lights_changed || !materials_) lights_ = hash_lights(frame.snapshot);
    materials_ = revisions.materials;

    // An unlit surface shows its colour at any exposure, so its reflection is right at only one.
    const float exposure = any_unlit_ ? frame.view.exposure : rounded_exposure(frame.view.exposure);
    const Sun& sun = frame.snapshot.sun;
    const Environment& sky = frame.scene.environment;
    const Settings& settings = frame.settings;
    return {hash_values(objects_, lights_, sky.panorama.get(), std::array{sun.direction, sun.color, sky.color},
                        std::array{sun.intensity, sky.intensity, sky.rotation_degrees, frame.scene.stud, exposure,
                                   settings.shadow_distance},
                        std::array{revisions.meshes, revisions.materials, revisions.probes, settings.max_texture_size,
                                   uint{sun.shadow}}),
            exposure};
}

}  // namespace twinlight

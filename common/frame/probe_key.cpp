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
        any_unlit_ = any_unlit_ || scene.materials[object.material].unlit;
        objects_ = hash_values(
            objects_, std::array<std::uint64_t, 3>{instances.placements[i].key, object.material, object.layers});
    }
}

ProbeSubject ProbeKey::update(const Frame& frame, const InstanceTable& instances) {
    const Revisions& revisions = frame.scene.revisions;
    if (frame.lights_changed || !serial_) lights_ = hash_lights(frame.snapshot);
    if (serial_ != instances.stationary_serial) hash_objects(frame, instances);
    serial_ = instances.stationary_serial;

    // An unlit surface shows its colour at any exposure, so its reflection is right at only one.
    const float exposure = any_unlit_ ? frame.view.exposure : rounded_exposure(frame.view.exposure);
    const Sun& sun = frame.snapshot.sun;
    const Environment& sky = frame.scene.environment;
    const Settings& settings = frame.settings;
    return {hash_values(objects_, lights_, sky.panorama.get(), std::array{sun.direction, sun.color, sky.color},
                        std::array{sun.intensity, sky.intensity, sky.rotation_degrees, frame.scene.stud, exposure,
                                   settings.shadow_distance},
                        std::array{revisions.materials, revisions.probes, settings.max_texture_size, uint{sun.shadow}}),
            exposure};
}

}  // namespace twinlight

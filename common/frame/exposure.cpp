#include "common/frame/exposure.h"

#include "common/frame/local_lights.h"
#include "common/math/noise.h"
#include "common/shading/color.h"
#include "common/shading/falloff.h"

namespace twinlight {
namespace {

constexpr uint kMeterPoints = 64;
/// The mean cosine, over the surfaces that one sees, to a light from one direction.
constexpr float kMeanCosine = 0.5f;
/// With no light but the objects' own, the brightest of them is shown this far above white.
constexpr float kEmitterHeadroom = 16;

Float3 mean_radiance(const Panorama* panorama) {
    if (panorama == nullptr) return Float3(1);
    Double3 sum;
    double weights = 0;
    for (uint y = 0; y < panorama->height; ++y) {
        const double weight = circle_point((to_real(y) + 0.5f) / to_real(2 * panorama->height)).y;
        for (uint x = 0; x < panorama->width; ++x)
            sum += Double3(panorama->texels[std::size_t{y} * panorama->width + x]) * weight;
        weights += weight * panorama->width;
    }
    return Float3(sum * (1 / weights));
}

float local_lux(const Scene& scene, const Snapshot& snapshot, const Double3& point) {
    float lux = 0;
    for (const Light& light : snapshot.lights) {
        const float distance_squared = norm_squared(Float3(light.position - point)) + kTinySquare;
        if (!light.visible || distance_squared >= square(light.range)) continue;
        const LightRecord record = make_light_record(light, point);
        const float area = light.type == LightType::kRect ? light.size.x * light.size.y * kMeanCosine : 1;
        const float inverse_distance = inverse_root(distance_squared);
        lux += luminance(light.color) * light.intensity * area *
               falloff(record, record.position * inverse_distance, distance_squared, inverse_distance,
                       1 / square(kLeastLightDistanceStuds * scene.stud));
    }
    return lux;
}

/// The mean of the square roots, squared, so that the few points beside a lamp do not decide it.
float typical_local_lux(const Scene& scene, const Snapshot& snapshot) {
    std::vector<Object> objects = scene.objects;
    // What an edit has removed stays in the list with an empty mesh, and must not shift the choice.
    std::erase_if(objects, [&](const Object& object) { return scene.meshes[object.mesh]->vertices.empty(); });
    if (objects.empty() || scene.lights.empty()) return 0;
    float sum = 0;
    for (uint i = 0; i < kMeterPoints; ++i) {
        const Object& object = objects[i * objects.size() / kMeterPoints];
        const auto& vertices = scene.meshes[object.mesh]->vertices;
        sum += root(local_lux(
            scene, snapshot,
            snapshot.nodes[object.node].world.point(Double3(vertices[scramble(i) % vertices.size()].position))));
    }
    return square(sum / kMeterPoints);
}

float metered(const Scene& scene, const Snapshot& snapshot, float local_lux, const Float3& mean_sky) {
    const float direct = luminance(snapshot.sun.color) * snapshot.sun.intensity + local_lux;
    const float white =
        luminance(mean_sky * scene.environment.color) * scene.environment.intensity + direct * kMeanCosine * kInversePi;
    if (white > 1e-12f) return 1 / white;
    float brightest = 0;
    for (const Material& material : scene.materials) brightest = max(brightest, luminance(material.emissive));
    return brightest > kEmitterHeadroom ? kEmitterHeadroom / brightest : 1;
}

}  // namespace

float LightMeter::exposure(const Scene& scene) {
    const float chosen = power_of_two(scene.render.exposure);
    if (!scene.render.auto_exposure) return chosen;
    if (panorama_ != scene.environment.panorama) {
        panorama_ = scene.environment.panorama;
        mean_sky_ = mean_radiance(panorama_.get());
    }
    const Snapshot& snapshot = animator_.at(scene, 0);
    if (animator_.nodes_changed() || animator_.lights_changed() || meshes_ != scene.revisions.meshes ||
        stud_ != scene.stud) {
        meshes_ = scene.revisions.meshes;
        stud_ = scene.stud;
        local_lux_ = typical_local_lux(scene, snapshot);
    }
    return chosen * metered(scene, snapshot, local_lux_, mean_sky_);
}

float exposure_of(const Scene& scene) { return LightMeter().exposure(scene); }

}  // namespace twinlight

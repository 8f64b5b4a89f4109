#include "scenes/import/gltf/fixtures.h"

#include <algorithm>
#include <cmath>
#include <numbers>

#include "scenes/import/defaults.h"

namespace twinlight::gltf {
namespace {

constexpr Float3 kForward{0, 0, -1};
constexpr double kDegreesPerRadian = 180 / std::numbers::pi;

double held(double value, const Interval& interval) { return std::clamp(value, interval.least, interval.most); }

}  // namespace

void add_light(const DocumentField& light, uint node, bool shadow, Assembly& assembly) {
    const uint type = light["type"].choice({"point", "spot", "directional"});
    Light result{.type = static_cast<LightType>(type), .node = node, .direction = kForward, .shadow = shadow};
    light["color"].read(result.color, kNonNegative);
    light["intensity"].read(result.intensity, kNonNegative);
    if (light["type"].text() == "directional") {
        if (assembly.has_sun)
            return assembly.warn(light, "is left out: a scene has one directional light, and this one has its own");
        assembly.scene.sun = {
            .node = node, .direction = kForward, .color = result.color, .intensity = result.intensity};
        assembly.has_sun = true;
        return;
    }
    // Exporters also write zero or the largest float for "no range".
    const double range = light["range"].number_or(0, {0, 1e300});
    result.range = kPositive.holds(range) ? static_cast<float>(range) : kUnlimitedRange;
    const double outer =
        held(light["spot"]["outerConeAngle"].number_or(std::numbers::pi / 4) * kDegreesPerRadian, kConeDegrees);
    result.outer_degrees = static_cast<float>(outer);
    result.inner_degrees =
        static_cast<float>(held(light["spot"]["innerConeAngle"].number_or(0) * kDegreesPerRadian, {0, outer}));
    light.check(kLightLimit, assembly.scene.lights.size() + 1);
    assembly.scene.lights.push_back(result);
}

Camera read_camera(const DocumentField& camera, uint node, double scale) {
    const bool orthographic = camera["type"].choice({"perspective", "orthographic"}) == 1;
    const DocumentField lens = camera[camera["type"].text()].required();
    Camera result{.node = node, .position = {}, .target = Double3(kForward)};
    result.near_distance = held(lens["znear"].number_or(0) * scale, kNonNegative);
    if (orthographic) {
        if (lens["ymag"].number() == 0) lens["ymag"].fail("must not be zero");
        result.orthographic_height = held(2 * std::abs(lens["ymag"].number()) * scale, kPositive);
    } else {
        result.fov_degrees = held(lens["yfov"].number(kPositive) * kDegreesPerRadian, kFieldOfViewDegrees);
    }
    return result;
}

}  // namespace twinlight::gltf

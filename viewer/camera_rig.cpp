#include "viewer/camera_rig.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/frame/camera.h"

namespace twinlight {
namespace {

constexpr double kOrbitRadians = 3;
/// Short of straight up, where the picture would flip.
constexpr double kSteepestRadians = 1.56;
constexpr double kDollyStep = 0.85;
constexpr double kNearestMetres = 1e-3;
constexpr double kFarthestMetres = 1e7;

/// `ahead`, turned to the right and then downwards.
Double3 turned(const Double3& ahead, Float2 drag, double radians) {
    const double heading = std::atan2(ahead.x, -ahead.z) + drag.x * radians;
    const double pitch = std::clamp(std::atan2(ahead.y, std::hypot(ahead.x, ahead.z)) - drag.y * radians,
                                    -kSteepestRadians, kSteepestRadians);
    return Double3(std::sin(heading) * std::cos(pitch), std::sin(pitch), -std::cos(heading) * std::cos(pitch)) *
           length(ahead);
}

Lens lens_of(const Camera& camera) { return make_lens(camera, {1, 1}, 1); }

void shift(Camera& camera, const Double3& offset) {
    camera.position += offset;
    camera.target += offset;
}

}  // namespace

void orbit(Camera& camera, Float2 drag) {
    camera.position = camera.target - turned(camera.target - camera.position, drag, kOrbitRadians);
    camera.up = {0, 1, 0};
}

void look_around(Camera& camera, Float2 drag) {
    camera.target = camera.position + turned(camera.target - camera.position, drag, camera.fov_degrees * M_PI / 180);
    camera.up = {0, 1, 0};
}

void pan(Camera& camera, Float2 drag) {
    const Lens lens = lens_of(camera);
    const double height = 2 * lens.top_edge * (lens.orthographic ? 1 : length(camera.target - camera.position));
    shift(camera, (lens.up * double{drag.y} - lens.right * double{drag.x}) * height);
}

void dolly(Camera& camera, float steps) {
    const auto scaled = [&](double metres) {
        return std::clamp(metres * std::pow(kDollyStep, steps), kNearestMetres, kFarthestMetres);
    };
    if (camera.orthographic_height > 0) {
        camera.orthographic_height = scaled(camera.orthographic_height);
    } else {
        camera.position = camera.target - lens_of(camera).forward * scaled(length(camera.target - camera.position));
    }
}

void fly(Camera& camera, const Double3& way) {
    const Lens lens = lens_of(camera);
    shift(camera,
          (lens.right * way.x + Double3(0, way.y, 0) + lens.forward * way.z) * length(camera.target - camera.position));
}

std::string camera_table(const Camera& camera) {
    const auto triple = [](const char* key, const Double3& v) {
        return fmt::format("{} = [{}, {}, {}]\n", key, v.x, v.y, v.z);
    };
    return "[camera]\n" + triple("position", camera.position) + triple("target", camera.target) +
           (camera.up == Double3(0, 1, 0) ? "" : triple("up", camera.up)) +
           (camera.orthographic_height > 0 ? fmt::format("orthographic_height = {}\n", camera.orthographic_height)
                                           : fmt::format("fov_degrees = {}\n", camera.fov_degrees)) +
           (camera.near_distance > 0 ? fmt::format("near_distance = {}\n", camera.near_distance) : "");
}

}  // namespace twinlight

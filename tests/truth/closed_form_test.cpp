// Scenes whose pictures can be worked out on paper.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "reference/truth/truth.h"
#include "tests/support/stage.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

using std::numbers::pi;

/// The luminance of a white Lambertian floor is its irradiance over pi; the real floor's diffuse lobe is that times
/// its albedo. The gloss is kept out of the way by looking straight down with the lights off to the side.
Scene floor_from_above() {
    Scene scene;
    scene.camera = {.position = {0, 5, 0}, .target = {0, 0, 0}, .orthographic_height = 2};
    add_part(scene, Shape::kBox, {0, -0.5, 0}, {40, 1, 40}, add_material(scene, {.roughness = 0}));
    return scene;
}

/// Where the centre of a pixel of floor_from_above() is.
Double3 floor_point(const Truth& truth, std::size_t index) {
    const std::size_t row = index / truth.size.x;
    return {(static_cast<double>(index % truth.size.x) + 0.5) * 2 / truth.size.x - 1, 0,
            (static_cast<double>(row) + 0.5) * 2 / truth.size.y - 1};
}

void check_floor(const Scene& scene, uint samples, double tolerance,
                 const std::function<double(const Double3&)>& irradiance) {
    const Truth truth = trace_truth(scene, {.size = {6, 6}, .samples = samples, .bounces = 0, .antialias = false});
    for (std::size_t i = 0; i < truth.color.size(); ++i) {
        const double expected = irradiance(floor_point(truth, i)) * truth.albedo[i].y / pi;
        CHECK(truth.albedo[i].y == doctest::Approx(0.96).epsilon(0.001));
        CHECK(std::abs(truth.color[i].mean.y - expected) <= tolerance * expected + 1e-6);
    }
}

/// Lambert's formula for a polygon of unit radiance above a floor.
double polygon_irradiance(const std::vector<Double3>& corners, const Double3& point) {
    double sum = 0;
    for (std::size_t i = 0; i < corners.size(); ++i) {
        const Double3 a = normalized(corners[i] - point);
        const Double3 b = normalized(corners[(i + 1) % corners.size()] - point);
        sum += std::acos(dot(a, b)) * normalized(cross(a, b)).y;
    }
    return std::abs(sum) / 2;
}

double window(double distance, double range) { return std::pow(std::max(1 - std::pow(distance / range, 4), 0.0), 2); }

}  // namespace

TEST_CASE("a point light follows the inverse square, the cosine and its range window") {
    Scene scene = floor_from_above();
    const Double3 position(1.5, 1, 0.2);
    for (const bool shadow : {false, true}) {
        scene.lights = {{.position = position, .intensity = 7, .range = 2.2f, .shadow = shadow}};
        check_floor(scene, 2, 1e-3, [&](const Double3& point) {
            const double distance = length(position - point);
            return 7 * window(distance, 2.2) * position.y / std::pow(distance, 3);
        });
    }
}

TEST_CASE("a point light stops growing within half a stud") {
    Scene scene = floor_from_above();
    scene.stud = 3;
    const Double3 position(1.2, 0.3, 0);
    scene.lights = {{.position = position, .intensity = 1, .range = 1000}};
    check_floor(scene, 1, 1e-3, [&](const Double3& point) {
        const double distance = length(position - point);
        return position.y / distance / std::pow(std::max(distance, 1.5), 2);
    });
}

TEST_CASE("choosing among many shadowed lights loses none") {
    Scene scene = floor_from_above();
    for (int i = 0; i < 40; ++i) {
        scene.lights.push_back({.position = {1.5 + 0.03 * i, 0.5 + 0.1 * (i % 7), std::sin(i)},
                                .intensity = 1.0f + static_cast<float>(i % 5),
                                .range = 3.5f,
                                .layers = i % 4 == 0 ? 2u : 1u,
                                .shadow = true});
    }
    check_floor(scene, 256, 0.01, [&](const Double3& point) {
        double sum = 0;
        for (const Light& light : scene.lights) {
            const double distance = length(light.position - point);
            if (light.layers == 1)
                sum += light.intensity * window(distance, 3.5) * light.position.y / std::pow(distance, 3);
        }
        return sum;
    });
}

TEST_CASE("a rect light and an emissive panel follow Lambert's formula") {
    Scene scene = floor_from_above();
    const std::vector<Double3> corners = {{1.2, 0.7, -0.4}, {2.8, 0.7, -0.4}, {2.8, 0.7, 0.6}, {1.2, 0.7, 0.6}};
    const Double3 centre(2, 0.7, 0.1);
    SUBCASE("the light, whose window is taken from its centre") {
        scene.lights = {{.type = LightType::kRect, .position = centre, .intensity = 5, .range = 4, .size = {1.6f, 1}}};
        check_floor(scene, 512, 0.005, [&](const Double3& point) {
            return 5 * polygon_irradiance(corners, point) * window(length(centre - point), 4);
        });
        scene.lights[0].direction = {0, 1, 0};
        check_floor(scene, 4, 0, [](const Double3&) { return 0.0; });
    }
    SUBCASE("the panel, which glows from its front only") {
        std::vector<Float3> soup;
        for (const int corner : {0, 1, 2, 0, 2, 3}) soup.emplace_back(corners[corner]);
        add_mesh(scene, triangle_soup(soup), add_material(scene, {.emissive = Float3(5)}));
        check_floor(scene, 4096, 0.015, [&](const Double3& point) { return 5 * polygon_irradiance(corners, point); });
        std::ranges::reverse(soup);
        scene.meshes.back() = triangle_soup(soup);
        check_floor(scene, 4, 0, [](const Double3&) { return 0.0; });
    }
}

TEST_CASE("the sun gives its lux whatever its size") {
    Scene scene = floor_from_above();
    for (const float radius : {0.0f, 0.27f, 10.0f}) {
        scene.sun = {.direction = {0.6f, -0.8f, 0}, .intensity = 3, .angular_radius_degrees = radius};
        check_floor(scene, 1024, 0.005, [](const Double3&) { return 3 * 0.8; });
    }
}

}  // namespace twinlight::test

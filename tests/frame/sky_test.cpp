#include <doctest/doctest.h>

#include <cmath>
#include <numbers>

#include "common/math/vector.h"
#include "tests/support/stage.h"

namespace twinlight::test {
namespace {

constexpr double kPi = std::numbers::pi;

template <class Radiance>
std::shared_ptr<const Panorama> panorama_of(uint width, const Radiance& radiance) {
    Panorama panorama{.width = width, .height = width / 2};
    for (uint y = 0; y < panorama.height; ++y) {
        for (uint x = 0; x < width; ++x) {
            const double longitude = ((x + 0.5) / width - 0.5) * 2 * kPi;
            const double polar = (y + 0.5) / panorama.height * kPi;
            panorama.texels.emplace_back(radiance(Double3(std::sin(polar) * std::cos(longitude), std::cos(polar),
                                                          std::sin(polar) * std::sin(longitude))));
        }
    }
    return std::make_shared<const Panorama>(std::move(panorama));
}

/// A pixel that looks straight at a plate whose normal is `normal`.
float plate(Stage& stage, const Double3& normal) {
    stage.view.size = {1, 1};
    stage.scene.camera.position = normal * 5.0;
    return stage.render()[0].x;
}

TEST_CASE("a white furnace stays within 1% at every roughness, metal or not") {
    Stage stage(Sides::kReference);
    stage.view.size = {24, 24};
    stage.scene.environment = {.color = Float3(1),
                               .panorama = panorama_of(32, [](const Double3&) { return Double3(1); })};
    add_part(stage.scene, Shape::kSphere, {}, Double3(4), add_material(stage.scene, {}));
    float worst = 0;
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        for (int step = 0; step <= 20; ++step) {
            stage.scene.materials[0] = {.metallic = metallic, .roughness = to_real(step) / 20};
            ++stage.scene.revisions.materials;
            for (const Float4& texel : stage.render()) worst = max(worst, largest(abs(xyz(texel) - 1.0f)));
        }
    }
    CHECK(worst < 0.01f);
}

TEST_CASE("the direct lobes, summed over all directions, also reflect all the light") {
    Stage stage(Sides::kReference);
    stage.view.size = {8, 8};
    stage.scene.camera.fov_degrees = 30;
    add_part(stage.scene, Shape::kSphere, {}, Double3(2.5), add_material(stage.scene, {}));
    constexpr int kLights = 4000;
    constexpr double kDistance = 400;
    for (int i = 0; i < kLights; ++i) {
        const double y = 1 - (2 * i + 1.0) / kLights;
        const double turn = i * kPi * (3 - std::sqrt(5.0));
        const Double3 direction(std::sqrt(1 - y * y) * std::cos(turn), y, std::sqrt(1 - y * y) * std::sin(turn));
        stage.scene.lights.push_back(
            {.position = direction * kDistance, .intensity = 4 * kPi * kDistance * kDistance / kLights, .range = 1e5});
    }
    for (const float metallic : {0.0f, 0.5f, 1.0f}) {
        for (const float roughness : {0.4f, 0.7f, 1.0f}) {
            stage.scene.materials[0] = {.metallic = metallic, .roughness = roughness};
            ++stage.scene.revisions.materials;
            const auto picture = stage.render();
            for (uint x = 1; x < 7; ++x)
                CHECK(picture[stage.index(x, 4)].x == doctest::Approx(1).epsilon(0.01).scale(0));
        }
    }
}

TEST_CASE("the sky lights, reflects and shows from the right directions, and turns about Y") {
    Stage stage;
    stage.scene.environment = {.color = Float3(1), .panorama = panorama_of(64, [](const Double3& d) {
                                                       return Double3(1 + 0.6 * d.x + 0.3 * d.y);
                                                   })};
    add_part(stage.scene, Shape::kBox, {}, Double3(1), add_material(stage.scene, {.metallic = 1, .roughness = 0}));
    CHECK(plate(stage, {1, 0, 0}) == doctest::Approx(1.6).epsilon(0.01));
    CHECK(plate(stage, {0, -1, 0}) == doctest::Approx(0.7).epsilon(0.01));

    // A cosine lobe keeps two thirds of a linear gradient.
    stage.scene.materials[0] = {.roughness = 1};
    ++stage.scene.revisions.materials;
    CHECK(plate(stage, {-1, 0, 0}) == doctest::Approx(0.6).epsilon(0.02));

    stage.scene.environment.rotation_degrees = 90;
    CHECK(plate(stage, {0, 0, -1}) == doctest::Approx(1.4).epsilon(0.02));
    stage.scene.camera = {.position = {0, 0, -5}, .target = {0, 0, -6}};
    CHECK(stage.render()[0].x == doctest::Approx(1.6).epsilon(0.01));
}

TEST_CASE("a sun of one texel, far brighter than a half float, keeps its energy") {
    Stage stage(Sides::kReference);
    Panorama sky = *panorama_of(256, [](const Double3&) { return Double3(0); });
    sky.texels[40 * 256 + 140] = Float3(1e6f);
    stage.scene.environment = {.color = Float3(1), .panorama = std::make_shared<const Panorama>(sky)};
    add_part(stage.scene, Shape::kBox, {}, Double3(1), add_material(stage.scene, {.roughness = 1}));
    const double polar = 40.5 / 128 * kPi;
    const double lux = 1e6 * std::sin(polar) * std::pow(kPi / 128, 2) * std::cos(polar);
    CHECK(plate(stage, {0, 1, 0}) == doctest::Approx(lux / kPi).epsilon(0.04));
}

TEST_CASE("automatic exposure shows white as white however bright the light is") {
    for (const float nits : {0.01f, 30000.0f}) {
        Stage stage(Sides::kReference);
        stage.scene.environment.color = Float3(nits);
        stage.scene.render.auto_exposure = true;
        add_part(stage.scene, Shape::kBox, {}, Double3(1), add_material(stage.scene, {}));
        CHECK(plate(stage, {0, 0, 1}) == doctest::Approx(1).epsilon(0.01));
    }
}

}  // namespace
}  // namespace twinlight::test

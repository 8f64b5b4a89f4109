// Blended and transmissive surfaces.
#include <doctest/doctest.h>

#include <cmath>

#include "common/math/vector.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

void add_pane(Stage& stage, float z, const Material& material) {
    add_mesh(stage.scene, triangle_soup({{-9, -9, z}, {9, -9, z}, {0, 9, z}}), add_material(stage.scene, material));
}

TEST_CASE("a hundred layers in any order are blended by depth, and none is lost") {
    Stage stage;
    stage.view.size = {8, 8};
    constexpr uint kLayers = 100;
    constexpr float kAlpha = 0.02f;
    double expected = 0;
    for (uint i = 0; i < kLayers; ++i) {
        const uint rank = i * 37 % kLayers;
        const float glow = to_real(rank % 7);
        add_pane(stage, -0.01f * to_real(rank),
                 {.base_color = {0, 0, 0, kAlpha}, .emissive = Float3(glow), .alpha_mode = AlphaMode::kBlend});
        expected += glow * kAlpha * std::pow(1.0 - kAlpha, rank);
    }
    const Float4 centre = stage.render()[stage.index(4, 4)];
    CHECK(centre.y == doctest::Approx(expected).scale(0).epsilon(0.001));
    CHECK(centre.w == doctest::Approx(1 - std::pow(1.0 - kAlpha, kLayers)).scale(0).epsilon(0.001));
}

TEST_CASE("a blended surface of full alpha is lit and shadowed like an opaque one") {
    Stage stage(Sides::kReference);
    build_yard(stage.scene);
    stage.scene.tracks.clear();
    const auto opaque = stage.render();
    stage.scene.materials[stage.scene.objects[0].material].alpha_mode = AlphaMode::kBlend;
    ++stage.scene.revisions.materials;
    const auto blended = stage.render();
    CHECK(count_passes(stage.twins.plan(), "blend") == 1);
    CHECK(relative_error(blended, opaque) < 0.003);
}

TEST_CASE("a volume absorbs by Beer's law, in real time and in the truth") {
    Stage stage;
    stage.scene.environment.color = Float3(1);
    stage.scene.camera.fov_degrees = 5;
    stage.view.size = {8, 8};
    const Material glass{.roughness = 0,
                         .ior = 1,
                         .transmission = 1,
                         .thickness = 1,
                         .attenuation_distance = 1,
                         .attenuation_color = {1, 0.5f, 0.25f}};
    add_part(stage.scene, Shape::kBox, {}, {2, 2, 2}, add_material(stage.scene, glass));
    const Float3 expected(1, 0.25f, 0.0625f);
    CHECK(norm(xyz(stage.render()[stage.index(4, 4)]) - expected) < 0.005f);
    CHECK(norm(truth_of(stage, 1024, 4).color[stage.index(4, 4)].mean - expected) < 0.02f);
}

TEST_CASE("glass bends what lies behind it as the truth's does, and rough glass blurs it") {
    const auto seen = [](bool traced) {
        Stage stage(Sides::kReference);
        stage.scene.camera = {.position = {3, 0, 3}, .fov_degrees = 30};
        stage.view.size = {64, 8};
        add_part(stage.scene, Shape::kBox, {-5.2, 0, -0.55}, {10, 10, 0.01},
                 add_material(stage.scene, {.base_color = {0, 0, 0, 1}, .emissive = Float3(1)}));
        add_part(stage.scene, Shape::kBox, {0, 0, 0}, {12, 1, 1},
                 add_material(stage.scene, {.roughness = 0, .transmission = 1, .thickness = 0.162f}));
        return traced ? picture_of(truth_of(stage, 64, 4).color) : stage.render();
    };
    const auto edge = [](const std::vector<Float4>& picture, float level) {
        uint x = 0;
        while (x < 64 && picture[4 * 64 + x].y > level) ++x;
        return static_cast<int>(x);
    };
    CHECK(std::abs(edge(seen(false), 0.4f) - edge(seen(true), 0.4f)) <= 1);
    const auto frosted = [](float roughness) {
        Stage stage(Sides::kReference);
        stage.view.size = {64, 8};
        stage.scene.camera.fov_degrees = 5;
        add_part(stage.scene, Shape::kBox, {-5, 0, -3}, {10, 10, 0.01},
                 add_material(stage.scene, {.base_color = {0, 0, 0, 1}, .emissive = Float3(1)}));
        add_pane(stage, 0, {.roughness = roughness, .transmission = 1});
        return stage.render();
    };
    CHECK(edge(frosted(0), 0.1f) == edge(frosted(0), 0.8f));
    CHECK(edge(frosted(0.4f), 0.1f) - edge(frosted(0.4f), 0.8f) >= 6);
}

}  // namespace
}  // namespace twinlight::test

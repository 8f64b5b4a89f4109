// Layered materials under every kind of light, against furnaces and the path tracer.
#include <doctest/doctest.h>

#include <algorithm>

#include "common/math/vector.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

std::vector<Material> layered_materials(float roughness) {
    return {{.name = "clearcoat", .roughness = roughness, .clearcoat = 1, .clearcoat_roughness = 0.3f},
            {.name = "sheen", .roughness = roughness, .sheen_color = Float3(1), .sheen_roughness = roughness},
            {.name = "anisotropy", .metallic = 1, .roughness = roughness, .anisotropy = 0.7f},
            {.name = "specular", .roughness = roughness, .ior = 2, .specular = 0.7f},
            {.name = "subsurface", .roughness = roughness, .subsurface = 0.8f},
            {.name = "diffuse transmission", .roughness = roughness, .diffuse_transmission = 0.6f},
            {.name = "iridescence", .roughness = roughness, .iridescence = 1}};
}

void add_ball(Stage& stage, const Material& material) {
    add_part(stage.scene, Shape::kSphere, {}, {2, 2, 2}, add_material(stage.scene, material));
    stage.scene.camera.fov_degrees = 26;
    stage.view.size = {32, 32};
}

TEST_CASE("no lobe gains energy in a furnace, in real time or in the truth") {
    for (const float roughness : {0.1f, 0.4f, 1.0f}) {
        std::vector<Material> materials = layered_materials(roughness);
        materials.push_back({.name = "pane", .roughness = roughness, .transmission = 1});
        materials.push_back({.name = "volume", .roughness = roughness, .transmission = 1, .thickness = 1});
        for (const Material& material : materials) {
            CAPTURE(material.name);
            CAPTURE(roughness);
            Stage stage(Sides::kReference);
            add_ball(stage, material);
            stage.scene.environment.color = Float3(1);
            const Float2 range = range_of(stage.render());
            CHECK(range.y < 1.005f);
            CHECK(range.x > (material.iridescence > 0 ? 0.8f : 0.99f));
            stage.view.size = {12, 12};
            const double traced = mean_of(truth_of(stage, 128, 64).color);
            // Light that enters a translucent ball scatters dozens of times, so its mean is noisy.
            CHECK(traced < (material.subsurface > 0 ? 1.03 : 1.015));
            CHECK(traced > 0.96);
        }
    }
}

TEST_CASE("each lobe answers point, spot and rect lights and the sun as the truth's does") {
    Stage stage;
    add_ball(stage, {});
    for (const Material& material : layered_materials(0.4f)) {
        CAPTURE(material.name);
        stage.scene.materials[0] = material;
        ++stage.scene.revisions.materials;
        stage.scene.sun = {
            .direction = unit(Float3(1, -1, -1)), .intensity = 1, .angular_radius_degrees = 0, .shadow = false};
        stage.scene.lights = {{.position = {2, 1, 2}, .intensity = 5},
                              {.type = LightType::kSpot, .position = {0, 3, 0.5}, .intensity = 5, .outer_degrees = 20}};
        ++stage.scene.revisions.lights;
        CHECK(relative_error(stage.render(), picture_of(truth_of(stage, 4).direct)) < 0.01);

        stage.scene.sun = {};
        stage.scene.lights = {
            {.type = LightType::kRect, .position = {1.5, 1.5, 1.5}, .direction = unit(Float3(-1)), .size = {1.5f, 1}}};
        ++stage.scene.revisions.lights;
        CHECK(relative_error(stage.render(), picture_of(truth_of(stage, 256).direct)) <
              (material.anisotropy > 0 ? 0.2 : 0.05));
    }
}

TEST_CASE("a scene without layers has no buffers or code for them") {
    Stage stage(Sides::kReference);
    add_ball(stage, {});
    stage.render();
    CHECK(stage.twins.plan().find("coats") == 0);
    CHECK(count_passes(stage.twins.plan(), "blend") == 0);
}

}  // namespace
}  // namespace twinlight::test

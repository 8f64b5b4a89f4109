// The shadows of point, spot and rect lights.
#include <doctest/doctest.h>

#include "common/frame/shadow_faces.h"
#include "common/support/error.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

const std::vector<Light> kLamps = {
    {.position = {0, 1, 0}, .shadow = true},
    {.type = LightType::kSpot, .position = {0, 1, 0}, .outer_degrees = 50, .shadow = true},
    {.type = LightType::kSpot, .position = {0, 1, 0}, .outer_degrees = 85, .shadow = true},
    {.type = LightType::kRect, .position = {0, 1, 0}, .intensity = 100, .size = {0.05f, 0.05f}, .shadow = true}};

void light_floor(Stage& stage, const Light& lamp) {
    add_ground(stage.scene, 20);
    stage.scene.camera = {.position = {0, 4, 3}};
    stage.scene.lights = {lamp};
    stage.settings = plain_settings({{"local_shadow_map_size", "256"}});
    stage.view.channel = "direct";
}

TEST_CASE("a light has the faces that it reaches") {
    CHECK(shadow_face_count(kLamps[0]) == 6);
    CHECK(shadow_face_count(kLamps[1]) == 1);
    CHECK(shadow_face_count(kLamps[2]) == 5);
    CHECK(shadow_face_count(kLamps[3]) == 5);
}

TEST_CASE("no seam between faces lets light out of a closed shade, or darkens an open floor") {
    for (const Light& lamp : kLamps) {
        Stage stage(Sides::kReference);
        light_floor(stage, lamp);
        const auto shadowed = stage.render();
        stage.scene.lights[0].shadow = false;
        ++stage.scene.revisions.lights;
        CHECK(range_of(shadowed).y > 0.01f);
        CHECK(shadowed == stage.render());

        stage.scene.lights[0].shadow = true;
        ++stage.scene.revisions.lights;
        add_part(stage.scene, Shape::kSphere, lamp.position, {0.5, 0.5, 0.5}, 0);
        CHECK(range_of(stage.render()).y == 0);
    }
}

TEST_CASE("shadows fall where the truth's do") {
    for (const Light& lamp : kLamps) {
        Stage stage;
        light_floor(stage, lamp);
        add_part(stage.scene, Shape::kBox, {0.4, 0.3, 0.3}, {0.4, 0.4, 0.3}, 0);
        CHECK(relative_error(stage.render(), picture_of(truth_of(stage, 32).direct)) < 0.03);
    }
}

TEST_CASE("a light is skipped until it or a caster in its range changes, or a refresh is forced") {
    Stage stage(Sides::kReference);
    light_floor(stage, kLamps[0]);
    const auto skips = [&] {
        stage.render();
        return counter(stage.twins.plan(), "shadow_lights_skipped") == 1;
    };
    CHECK(!skips());
    CHECK(skips());
    add_part(stage.scene, Shape::kBox, {30, 1, 0}, {1, 1, 1}, 0);
    stage.scene.lights[0].intensity = 2;
    ++stage.scene.revisions.lights;
    CHECK(skips());
    add_part(stage.scene, Shape::kBox, {3, 1, 0}, {1, 1, 1}, 0);
    CHECK(!skips());
    stage.scene.lights[0].position.x = 0.1;
    ++stage.scene.revisions.lights;
    CHECK(!skips());
    stage.view.refresh_shadows = true;
    CHECK(!skips());
}

TEST_CASE("more shadowed lights than memory allows are an error") {
    Stage stage(Sides::kReference);
    light_floor(stage, kLamps[0]);
    stage.scene.lights.assign(700, kLamps[0]);
    CHECK_THROWS_WITH_AS(stage.render(), doctest::Contains("700 lights with shadows need 4200 maps"), InputError);
}

}  // namespace
}  // namespace twinlight::test

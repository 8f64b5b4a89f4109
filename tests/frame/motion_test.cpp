// Things that move: keys, morph targets, skins, and the motion vectors that they leave.
#include <doctest/doctest.h>

#include <algorithm>

#include "common/scene/snapshot.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

/// Ten pixels to the metre, with a triangle that covers the middle pixel.
Mesh stage_triangle(Stage& stage) {
    stage.scene.camera.orthographic_height = 4.8;
    return *triangle_soup({{-1, -1, 0}, {1, -1, 0}, {0, 1, 0}});
}

void check_slides_right(Stage& stage, float pixels_in_frame) {
    stage.view.time = 0.05;
    const auto covered = [](const std::vector<Float4>& picture) {
        return std::ranges::count(picture, 1.0f, &Float4::w);
    };
    const auto before = stage.render();
    const auto after = stage.render();
    CHECK(covered(after) == covered(before));
    CHECK(before != after);
    const Float4 motion = stage.twins.read_texels("motion")[stage.index(36, 28)];
    CHECK(motion.x == doctest::Approx(-pixels_in_frame).epsilon(0.002));
    CHECK(motion.y == doctest::Approx(0).epsilon(0.002));
    CHECK(motion.w == 1);
}

TEST_CASE("a keyed node leaves its step in the motion buffer") {
    Stage stage;
    add_mesh(stage.scene, std::make_shared<const Mesh>(stage_triangle(stage)), add_material(stage.scene, {}));
    stage.scene.tracks = {{.times = {0, 1}, .values = {0, 0, 0, 6, 0, 0}}};
    check_slides_right(stage, 1);
}

TEST_CASE("so does a morph target, by its weight") {
    Stage stage;
    Mesh mesh = stage_triangle(stage);
    mesh.morph_targets = {{.positions = std::vector(3, Float3(12, 0, 0))}};
    add_mesh(stage.scene, std::make_shared<const Mesh>(mesh), add_material(stage.scene, {}));
    stage.scene.nodes[0].morph_weights = {0};
    stage.scene.tracks = {{.property = Property::kNodeWeights, .times = {0, 1}, .values = {0, 0.5}}};
    check_slides_right(stage, 1);
}

TEST_CASE("so does a skin, by its joints' weights") {
    Stage stage;
    Mesh mesh = stage_triangle(stage);
    mesh.influences.assign(3, {.joints = {0, 1, 0, 0}, .weights = {0.75f, 0.25f, 0, 0}});
    add_mesh(stage.scene, std::make_shared<const Mesh>(mesh), add_material(stage.scene, {}));
    stage.scene.nodes.resize(3);
    stage.scene.skins = {{.joints = {1, 2}, .joint_from_mesh = std::vector<Transform>(2)}};
    stage.scene.objects[0].skin = 0;
    stage.scene.tracks = {{.target = 2, .times = {0, 1}, .values = {0, 0, 0, 48, 0, 0}}};
    check_slides_right(stage, 2);
}

TEST_CASE("keys step, run linearly or follow a cubic, and are held at their ends") {
    Scene scene;
    scene.nodes.resize(3);
    scene.tracks = {{.interpolation = Interpolation::kStep, .times = {1, 3}, .values = {0, 0, 0, 8, 0, 0}},
                    {.target = 1, .times = {1, 3}, .values = {0, 0, 0, 8, 0, 0}},
                    {.target = 2,
                     .interpolation = Interpolation::kCubic,
                     .times = {1, 3},
                     .values = {0, 0, 0, 0, 0, 0, 2, 0, 0, 0, 0, 0, 8, 0, 0, 0, 0, 0}}};
    const auto places = [&](double time) {
        const Snapshot snapshot = snapshot_at(scene, time);
        return Double3(snapshot.nodes[0].world.origin.x, snapshot.nodes[1].world.origin.x,
                       snapshot.nodes[2].world.origin.x);
    };
    CHECK(places(0) == Double3(0, 0, 0));
    CHECK(places(2) == Double3(0, 4, 4.5));
    CHECK(places(9) == Double3(8, 8, 8));
}

}  // namespace
}  // namespace twinlight::test

// The half-resolution gather and its history, and the faults that such effects are known for.
#include <doctest/doctest.h>

#include <algorithm>

#include "common/math/packing.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

struct OpenStage : Stage {
    explicit OpenStage(Sides sides = Sides::kReference) : Stage(sides) {
        settings = full_settings("high", {{"reflections", "off"}});
        scene.environment.color = Float3(1);
        view.channel = "occlusion";
    }

    void add_wall() { add_part(scene, Shape::kBox, {0, 0, -0.5}, {40, 40, 1}, add_material(scene, {})); }
    float frames_at(uint x, uint y) {
        return unpack_half2(twins.read<uint>("screen_light_state")[y * ((view.size.x + 1) / 2) + x]).y;
    }
};

/// Open towards the camera, with a red wall on the left and a green one on the right.
void build_cornell_box(Scene& scene, float albedo = 0.75f) {
    const auto paint = [&](const Float3& color) {
        return add_material(scene, {.base_color = {color, 1}, .roughness = 1});
    };
    const uint white = paint(Float3(albedo));
    add_part(scene, Shape::kBox, {-1.05, 0, 0}, {0.1, 2.2, 2.2}, paint({albedo, 0.05f, 0.05f}));
    add_part(scene, Shape::kBox, {1.05, 0, 0}, {0.1, 2.2, 2.2}, paint({0.05f, albedo, 0.05f}));
    for (const double y : {-1.05, 1.05}) add_part(scene, Shape::kBox, {0, y, 0}, {2, 0.1, 2.2}, white);
    add_part(scene, Shape::kBox, {0, 0, -1.05}, {2, 2, 0.1}, white);
    add_part(scene, Shape::kSphere, {0, -0.65, -0.2}, {0.7, 0.7, 0.7}, white);
    scene.lights = {{.position = {0, 0.6, 0.2}, .shadow = true}};
    scene.camera = {.position = {0, 0, 3.4}, .fov_degrees = 45};
    scene.environment.color = {};
}

TEST_CASE("a flat wall is not darkened and shows no line, at any size or slant") {
    for (const Uint2 size : {Uint2(1, 1), Uint2(3, 5), Uint2(64, 48), Uint2(333, 187)}) {
        for (const double slant : {0.0, 4.0}) {
            OpenStage stage;
            stage.add_wall();
            stage.view.size = size;
            stage.scene.camera.position = {slant, slant / 3, 3};
            CAPTURE(size.x);
            CAPTURE(slant);
            CHECK(range_of(stage.render(6)).x > 0.985f);
        }
    }
}

TEST_CASE("converged occlusion follows the ray-traced one") {
    OpenStage stage;
    stage.add_wall();
    add_ground(stage.scene, 40);
    add_part(stage.scene, Shape::kSphere, {-0.7, 0.4, 1}, {0.8, 0.8, 0.8}, 0);
    add_part(stage.scene, Shape::kBox, {0.7, 0.3, 0.3}, {0.6, 0.6, 0.6}, 0);
    stage.scene.camera = {.position = {0.5, 2.5, 3.5}};
    stage.view.size = {160, 120};
    const auto occlusion = converged(stage, "occlusion");
    CHECK(range_of(occlusion).x < 0.5f);
    CHECK(mean_error(occlusion, truth_of(stage, 64, 0, true).occlusion) < 0.03);
}

TEST_CASE("a wall that leaves the screen goes on occluding") {
    OpenStage stage;
    stage.add_wall();
    add_ground(stage.scene, 40);
    stage.view.size = {48, 48};
    // A crease seen so closely that two thirds of the radius lie off the screen. Sky there would give 0.15.
    stage.scene.camera = {.position = {0, 2, 2}, .fov_degrees = 12};
    CHECK(mean_error(converged(stage, "occlusion"), truth_of(stage, 64, 0, true).occlusion) < 0.08);
}

TEST_CASE("a floor that is seen edge-on darkens the foot of a far wall") {
    OpenStage stage;
    stage.add_wall();
    add_ground(stage.scene, 80);
    stage.view.size = {96, 96};
    // Steps seldom land on the two pixels of floor that lie within the radius. By themselves they find a quarter.
    stage.scene.camera = {.position = {0, 1, 14}, .fov_degrees = 12};
    const auto truth = picture_of(truth_of(stage, 64, 0, true).occlusion);
    const double darkness = 1 - mean_in(stage, truth, {24, 32}, {72, 46});
    CHECK(darkness > 0.25);
    CHECK(1 - mean_in(stage, converged(stage, "occlusion"), {24, 32}, {72, 46}) > 0.5 * darkness);
}

TEST_CASE("nothing beyond the radius leaves a dark halo, however narrow it is") {
    for (const Shape shape : {Shape::kBox, Shape::kSphere}) {
        for (const double width : {0.05, 0.8}) {
            OpenStage stage;
            stage.add_wall();
            add_part(stage.scene, shape, {0, 0, 2}, {width, 0.8, width}, 0);
            stage.view.size = {128, 128};
            stage.scene.camera = {.position = {0, 0, 6}, .fov_degrees = 25};
            CHECK(mean_in(stage, converged(stage, "occlusion"), {}, stage.view.size) > 0.997);
        }
    }
}

TEST_CASE("no bright rim surrounds an object that stands far before a dark crease") {
    const auto crease = [](bool hidden_in_part) {
        OpenStage stage;
        stage.settings.temporal = false;
        stage.view.size = {129, 97};
        stage.scene.camera = {.position = {0, 1.5, 3}, .fov_degrees = 15};
        stage.add_wall();
        add_ground(stage.scene, 40);
        if (hidden_in_part) add_part(stage.scene, Shape::kBox, {0, 1, 2}, {0.02, 1, 0.02}, 0);
        const auto occlusion = stage.render();
        return std::pair(occlusion, stage.twins.read<float>("depth"));
    };
    const auto [open, open_depth] = crease(false);
    const auto [hidden, depth] = crease(true);
    double excess = 0;
    double darkness = 0;
    for (std::size_t i = 1; i + 1 < depth.size(); ++i) {
        if (depth[i] < 2 || std::min(depth[i - 1], depth[i + 1]) > 2) continue;
        excess += hidden[i].y - open[i].y;
        darkness += 1 - open[i].y;
    }
    CHECK(darkness > 20);
    CHECK(excess < 0.35 * darkness);
}

TEST_CASE("a thin bar hides less than a slab, and nothing beyond three studs counts") {
    const auto darkness = [](double front, double depth) {
        OpenStage stage;
        stage.add_wall();
        stage.scene.stud = 0.1f;
        stage.scene.camera.fov_degrees = 10;
        add_part(stage.scene, Shape::kBox, {0, 0, front - depth / 2}, {0.1, 4, depth}, 0);
        return 1 - mean_in(stage, converged(stage, "occlusion"), {36, 20}, {40, 28});
    };
    // The gather sees only a front face, so the truth is what tells a bar from a slab.
    OpenStage slab;
    slab.add_wall();
    slab.scene.stud = 0.1f;
    slab.scene.camera.fov_degrees = 10;
    add_part(slab.scene, Shape::kBox, {0, 0, 0.125}, {0.1, 4, 0.25}, 0);
    CHECK(darkness(0.25, 0.02) > 0.005);
    CHECK(darkness(0.25, 0.02) <
          0.4 * (1 - mean_in(slab, picture_of(truth_of(slab, 64).occlusion), {36, 20}, {40, 28})));
    CHECK(darkness(0.31, 0.02) < 0.002);
}

TEST_CASE("indirect light lowers the error of a Cornell box, and bleeds its walls' colours") {
    OpenStage stage;
    build_cornell_box(stage.scene);
    stage.scene.stud = 1;
    stage.view.size = {64, 64};
    const auto truth = picture_of(truth_of(stage, 64, 8, true).color);
    const auto bounced = converged(stage, "indirect");
    const double with_bounce = relative_error(converged(stage, "lit"), truth);
    stage.settings.indirect_light = false;
    CHECK(with_bounce < 0.85 * relative_error(converged(stage, "lit"), truth));
    const Float4 beside_red = bounced[stage.index(19, 32)];
    const Float4 beside_green = bounced[stage.index(44, 32)];
    CHECK(beside_red.x > 1.2 * beside_red.y);
    CHECK(beside_green.y > 1.2 * beside_green.x);
}

TEST_CASE("indirect light does not feed on itself over 1,000 frames, even in white") {
    OpenStage stage;
    build_cornell_box(stage.scene, 1);
    stage.scene.stud = 2;
    stage.view = {.size = {32, 32}};
    const double early = mean_in(stage, stage.render(200), {}, stage.view.size);
    CHECK(early > 0.1);
    CHECK(mean_in(stage, stage.render(800), {}, stage.view.size) == doctest::Approx(early).scale(0).epsilon(0.03));
}

TEST_CASE("gathered colour is capped at 16") {
    OpenStage stage;
    build_cornell_box(stage.scene);
    stage.scene.lights.clear();
    const auto brightest = [&](float glow) {
        stage.scene.materials[1].emissive = Float3(glow);
        ++stage.scene.revisions.materials;
        stage.view.reset_history = true;
        stage.render(2);
        return range_of(stage.twins.read_texels("gathered")).y;
    };
    CHECK(brightest(16) == doctest::Approx(2 * brightest(8)).epsilon(0.01));
    CHECK(brightest(16) == brightest(1000));
}

TEST_CASE("the history counts to 10, and starts again after a reset, a resize or a step in depth over 3%") {
    OpenStage stage(Sides::kAll);
    stage.add_wall();
    stage.render(4);
    CHECK(stage.frames_at(9, 9) == 4);
    stage.render(9);
    CHECK(stage.frames_at(9, 9) == 10);
    for (const double step : {0.14, 0.16}) {
        stage.scene.nodes[0].pose.position.z += step;
        ++stage.scene.revisions.objects;
        stage.render();
        CHECK(stage.frames_at(9, 9) == (step < 0.15 ? 10 : 1));
    }
    stage.view.reset_history = true;
    stage.render(2);
    CHECK(stage.frames_at(9, 9) == 2);
    stage.view.size = {33, 21};
    stage.render();
    CHECK(stage.frames_at(9, 9) == 1);
    CHECK(stage.twins.read<uint>("screen_light_state").size() == 17 * 11);
}

TEST_CASE("each depth level holds the farthest depth under it, and a headset has none") {
    OpenStage stage;
    build_cornell_box(stage.scene);
    stage.view.size = {31, 17};
    stage.render();
    CHECK(stage.twins.read<float>("depth_mip5") == std::vector{std::ranges::max(stage.twins.read<float>("depth"))});
    stage.settings = full_settings("headset");
    stage.render();
    CHECK(count_passes(stage.twins.plan(), "depth_mips") == 0);
}

}  // namespace
}  // namespace twinlight::test

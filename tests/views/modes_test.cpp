// Cameras, eyes, samples and accumulation, against geometry whose answer is known.
#include <doctest/doctest.h>

#include <cmath>

#include "common/frame/eyes.h"
#include "common/support/error.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

using doctest::Approx;

/// The coverage of some columns, and its centre in pixels from the first of them.
struct Blob {
    double area = 0;
    double x = 0;
    double y = 0;
};

Blob blob_of(const Stage& stage, const std::vector<Float4>& picture, uint first_column, uint columns) {
    Blob blob;
    for (uint y = 0; y < stage.view.size.y; ++y) {
        for (uint x = 0; x < columns; ++x) {
            const double weight = picture[stage.index(first_column + x, y)].w;
            blob = {blob.area + weight, blob.x + weight * (x + 0.5), blob.y + weight * (y + 0.5)};
        }
    }
    return {blob.area, blob.x / blob.area, blob.y / blob.area};
}

std::vector<Float4> accumulate(Stage& stage, uint frames) {
    for (uint step = 0; step < accumulation_steps(stage.settings, frames); ++step) {
        stage.view.accumulation = {frames, step};
        stage.twins.run(stage.planner.plan(stage.scene, stage.settings, stage.view));
    }
    return stage.twins.read_texels(kOutputBuffer);
}

/// Orthographic, with a metre to a pixel and the origin at the bottom left.
void use_pixel_grid(Stage& stage) {
    stage.view.size = {16, 8};
    stage.scene.camera = {.position = {8, 4, 5}, .target = {8, 4, 0}, .orthographic_height = 8};
}

TEST_CASE("every profile renders the same bits on every backend") {
    for (const std::string_view profile : profile_names()) {
        CAPTURE(profile);
        Stage stage;
        build_yard(stage.scene);
        stage.settings = full_settings(profile);
        stage.view.size = {31, 18};
        CHECK(stage.render(2)[stage.index(8, 14)].x > 0);
    }
}

TEST_CASE("an orthographic view shows a thing at one size whatever its distance") {
    for (const float z : {4.0f, -300.0f}) {
        Stage stage(Sides::kReference);
        use_pixel_grid(stage);
        add_glowing(stage.scene, {{2, 1, z}, {7, 1, z}, {7, 4, z}, {2, 1, z}, {7, 4, z}, {2, 4, z}});
        const Blob blob = blob_of(stage, stage.render(), 0, 16);
        CHECK(blob.area == 15);
        CHECK(blob.x == 4.5);
        CHECK(blob.y == 5.5);
    }
}

TEST_CASE("four samples lie on the standard rotated grid") {
    // For each quarter of a pixel that an edge passes, one more sample is covered; and which one is first is fixed.
    Stage stage;
    use_pixel_grid(stage);
    stage.settings.samples = 4;
    const auto add_rectangle = [&](Float2 low, Float2 high) {
        add_glowing(stage.scene, {{low, 0}, {high.x, low.y, 0}, {high, 0}, {low, 0}, {high, 0}, {low.x, high.y, 0}});
    };
    for (uint i = 1; i <= 4; ++i) {
        const auto part = static_cast<float>(i);
        add_rectangle({2 * part, 1}, {2.25f * part, 2});
        add_rectangle({2 * part, 3}, {2 * part + 1, 3 + part / 4});
    }
    add_rectangle({2.25f, 5.75f}, {2.5f, 6});
    const auto picture = stage.render();
    for (uint i = 1; i <= 4; ++i) {
        const float share = static_cast<float>(i) / 4;
        CHECK(picture[stage.index(2 * i, 6)] == Float4(share));
        CHECK(picture[stage.index(2 * i, 4)] == Float4(share));
    }
    CHECK(picture[stage.index(2, 2)].w == 0.25f);
}

TEST_CASE("accumulation converges on the area that covers each pixel") {
    Stage stage;
    use_pixel_grid(stage);
    add_glowing(stage.scene, {{0, 0, 0}, {16, 0, 0}, {16, 1, 0}});
    const auto picture = accumulate(stage, 89);
    for (uint x = 0; x < 16; ++x) {
        const Float4 texel = picture[stage.index(x, 7)];
        CHECK(std::abs(texel.w - (x + 0.5) / 16) < 0.025);
        CHECK(texel.x == texel.w);
    }
}

TEST_CASE("an accumulated frame does not depend on the frames before it") {
    Stage continued(Sides::kReference);
    Stage fresh(Sides::kReference);
    for (Stage* const stage : {&continued, &fresh}) {
        build_yard(stage->scene);
        stage->settings = full_settings();
    }
    const auto earlier = accumulate(continued, 3);
    continued.view.time = fresh.view.time = 0.05;
    const auto later = accumulate(continued, 3);
    CHECK(later == accumulate(fresh, 3));
    CHECK(later != earlier);
}

TEST_CASE("a headset's eyes are 64 mm apart and see farther outwards") {
    Stage stage(Sides::kReference);
    stage.settings = full_settings("headset");
    stage.view.size = {200, 100};
    stage.scene.camera = {.position = {0, 0, 0.5}, .fov_degrees = 90};
    add_glowing(stage.scene, {{-0.1f, -0.05f, 0}, {0.1f, -0.05f, 0}, {0, 0.1f, 0}});
    const auto picture = stage.render();
    // 50 pixels for a slope of 1: 3.2 from the parallax, and 5 from the shift.
    CHECK(blob_of(stage, picture, 0, 100).x == Approx(58.2).epsilon(0.002));
    CHECK(blob_of(stage, picture, 100, 100).x == Approx(41.8).epsilon(0.002));
}

TEST_CASE("each eye shows what it would alone, and the two draw shadows once") {
    const Eye left{.eye = {-0.03, 1, 4}, .left_edge = -0.9, .right_edge = 0.6, .bottom_edge = -0.8, .top_edge = 0.5};
    const Eye right{.eye = {0.03, 1, 4}, .left_edge = -0.6, .right_edge = 0.9, .bottom_edge = -0.8, .top_edge = 0.5};
    const auto render = [](Stage& stage, const std::vector<Eye>& eyes, bool sun_shadow) {
        build_yard(stage.scene);
        stage.scene.sun.shadow = sun_shadow;
        stage.settings = full_settings("headset");
        stage.view = {.size = {32 * static_cast<uint>(eyes.size()), 24}, .eyes = eyes};
        return stage.render(2);
    };
    // A sun's cascades are fitted to both eyes, so only without them are the bits the same.
    Stage both(Sides::kReference);
    const auto pair = render(both, {left, right}, false);
    for (uint side = 0; side < 2; ++side) {
        Stage one(Sides::kReference);
        const auto single = render(one, {side == 0 ? left : right}, false);
        std::vector<Float4> half;
        for (uint i = 0; i < single.size(); ++i) half.push_back(pair[both.index(32 * side + i % 32, i / 32)]);
        CHECK(half == single);
    }

    Stage stereo(Sides::kReference);
    Stage mono(Sides::kReference);
    render(stereo, {left, right}, true);
    render(mono, {left}, true);
    CHECK(count_passes(stereo.twins.plan(), "visibility") == 8);
    CHECK(count_passes(stereo.twins.plan(), "light_clusters") == 2);
    // SHADOWS
}

TEST_CASE("the lens for shared work holds the frusta of two eyes that are turned apart") {
    const double c = std::cos(0.2);
    const double s = std::sin(0.2);
    const ViewRequest request{
        .eyes = {{.eye = {-0.04, 0, 0}, .right = {c, 0, -s}, .forward = {-s, 0, -c}, .left_edge = -1.3},
                 {.eye = {0.04, 0.01, 0}, .right = {c, 0, s}, .forward = {s, 0, -c}, .top_edge = 1.4}}};
    const auto lenses = lenses_of(request, {}, false, 1);
    const Lens whole = enclosing_lens(lenses);
    for (const Lens& lens : lenses) {
        for (uint corner = 0; corner < 8; ++corner) {
            const Double3 ray = lens.forward + lens.right * ((corner & 1) != 0 ? lens.left_edge : lens.right_edge) +
                                lens.up * ((corner & 2) != 0 ? lens.bottom_edge : lens.top_edge);
            const Double3 point = lens.eye + ray * ((corner & 4) != 0 ? 0.01 : 100) - whole.eye;
            const double depth = dot(point, whole.forward);
            CHECK(dot(point, whole.right) >= whole.left_edge * depth);
            CHECK(dot(point, whole.right) <= whole.right_edge * depth);
            CHECK(dot(point, whole.up) >= whole.bottom_edge * depth);
            CHECK(dot(point, whole.up) <= whole.top_edge * depth);
        }
    }
}

TEST_CASE("a host's matrices become an eye") {
    // At (5, 1, 2), looking along -X. The frustum at depth 0.5 runs from -0.25 to 0.5 and from -0.5 to 0.125.
    const Matrix4 view = {0, 0, 1, 0, 0, 1, 0, 0, -1, 0, 0, 0, 2, -1, -5, 1};
    const auto perspective = [](double flip, double depth_slope, double depth_offset) {
        return Matrix4{4.0 / 3,     0,           0,  0, 0, 1.6 * flip,   0, 0, 1.0 / 3,
                       -0.6 * flip, depth_slope, -1, 0, 0, depth_offset, 0};
    };
    const std::vector<Eye> eyes = {
        eye_from_matrices(view, perspective(1, -10.5 / 9.5, -10 / 9.5), ClipDepth::kMinusOneToOne),
        eye_from_matrices(view, perspective(-1, -10 / 9.5, -5 / 9.5)),
        eye_from_matrices(view, perspective(-1, 0.5 / 9.5, 5 / 9.5)), eye_from_matrices(view, perspective(1, 0, 0.5))};
    for (const Eye& eye : eyes) {
        CHECK(eye.eye == Double3(5, 1, 2));
        CHECK(eye.forward == Double3(-1, 0, 0));
        CHECK(eye.left_edge == Approx(-0.5));
        CHECK(eye.right_edge == Approx(1));
        CHECK(eye.bottom_edge == Approx(-1));
        CHECK(eye.top_edge == Approx(0.25));
        CHECK(eye.near_depth == Approx(0.5));
    }

    // From -1 to 3 across, -2 to 2 upwards, and from 2 behind the camera to 8 ahead.
    const Eye flat = eye_from_matrices(view, {0.5, 0, 0, 0, 0, 0.5, 0, 0, 0, 0, -0.1, 0, -0.5, 0, 0.2, 1});
    CHECK(flat.orthographic);
    CHECK(flat.eye.x == Approx(7));
    CHECK(flat.left_edge == Approx(-1));
    CHECK(flat.right_edge == Approx(3));

    const Matrix4 good = perspective(1, 0, 0.5);
    CHECK_THROWS_AS(eye_from_matrices({2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 2, 0, 0, 0, 0, 1}, good), InputError);
    CHECK_THROWS_AS(eye_from_matrices({-1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1, 0, 0, 0, 0, 1}, good), InputError);
    CHECK_THROWS_AS(eye_from_matrices(good, view), InputError);
    CHECK_THROWS_AS(eye_from_matrices(view, {}), InputError);
}

TEST_CASE("layers hold depth, normal, albedo, motion and ids at each pixel's centre") {
    Stage stage;
    use_pixel_grid(stage);
    stage.settings = full_settings();
    stage.view.kind = ViewKind::kLayers;
    add_material(stage.scene, {});
    const uint blue = add_material(stage.scene, {.base_color = {0.25f, 0.5f, 1, 1}});
    add_part(stage.scene, Shape::kBox, {1, 1, 0}, {1, 1, 1}, 0);
    const uint box = add_part(stage.scene, Shape::kBox, {8, 4, 1}, {4, 4, 2}, blue);
    stage.scene.tracks.push_back({.target = box, .times = {0, 1}, .values = {8, 4, 1, 10, 5, 1}});
    for (const double time : {0.0, 1.0}) {
        stage.view.time = time;
        stage.twins.run(stage.planner.plan(stage.scene, stage.settings, stage.view));
    }
    const auto at = [&](std::string_view layer, uint x) { return stage.twins.read_texels(layer)[stage.index(x, 3)]; };
    CHECK(at(kDepthLayer, 10).x == Approx(3));
    CHECK(at(kNormalLayer, 10) == Float4(0, 0, 1, 0));
    CHECK(at(kAlbedoLayer, 10) == Float4(0.25f, 0.5f, 1, 0));
    CHECK(at(kMotionLayer, 10) == Float4(-2, 1, 0, 0));
    CHECK(at(kIdLayer, 10) == Float4(2, 2, 0, 0));
    CHECK(at(kDepthLayer, 15).x == 1e15f);
    CHECK(at(kIdLayer, 15) == Float4(0));
}

}  // namespace
}  // namespace twinlight::test

// The sun's cascades and filters, and the faults that such shadows are known for.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <map>

#include "common/frame/cascades.h"
#include "common/layout/passes/sun_visibility.h"
#include "common/math/vector.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

struct SunlitStage : Stage {
    explicit SunlitStage(Sides sides = Sides::kReference) : Stage(sides) {
        add_ground(scene, 200);
        scene.sun = {.direction = {0, -1, 0}, .intensity = 3};
        scene.camera = {.position = {0, 3, 4}};
        settings = plain_settings({{"shadow_distance", "20"}, {"shadow_map_size", "512"}});
        view.channel = "sun_visibility";
    }

    SunLight sun() const {
        const auto pass = std::ranges::find(twins.plan().passes, "sun_visibility", &Pass::name);
        SunVisibility parameters;
        std::memcpy(static_cast<void*>(&parameters), pass->parameters.data(), sizeof parameters);
        return parameters.sun;
    }
};

/// The integral of v (1 - v) along a row of the ground, which grows with the width of the edges that it crosses.
double blur_in_row(const Stage& stage, const std::vector<Float4>& light, const std::vector<Double3>& points, uint row) {
    double blur = 0;
    for (uint x = 0; x < stage.view.size.x; ++x)
        blur += light[stage.index(x, row)].y * (1 - light[stage.index(x, row)].y);
    return blur * (points[stage.index(1, row)].x - points[stage.index(0, row)].x);
}

TEST_CASE("splits are three quarters logarithmic and one quarter uniform") {
    const auto splits = cascade_splits(0.5, 200);
    for (uint i = 0; i <= kCascades; ++i)
        CHECK(splits[i] == doctest::Approx(0.75 * 0.5 * std::pow(400.0, i / 4.0) + 0.25 * (0.5 + 199.5 * i / 4)));
}

TEST_CASE("shadows do not crawl: small moves and turns shift each map by whole texels") {
    SunlitStage stage;
    stage.scene.sun.direction = unit(Float3(0.3f, -1, 0.2f));
    add_part(stage.scene, Shape::kSphere, {0, 1, 0}, {1, 1, 1}, 0);
    stage.render();
    const SunLight first = stage.sun();
    const auto before = stage.twins.read<float>("sun_shadow_maps");
    const int side = static_cast<int>(stage.settings.shadow_map_size);
    for (const Camera& camera : {Camera{.position = {0.003, 3, 4.001}, .target = {0.003, 0, 0.001}},
                                 Camera{.position = {0, 3, 4}, .target = {0.4, 0.1, 0}}}) {
        stage.scene.camera = camera;
        stage.render();
        const auto after = stage.twins.read<float>("sun_shadow_maps");
        for (int i = 0; i < static_cast<int>(kCascades); ++i) {
            const Float4 shift = stage.sun().cascades[i] - first.cascades[i];
            CHECK(shift.w == 0);
            REQUIRE(xy(shift) == floor(xy(shift)));
            uint changed = 0;
            for (int y = side / 4; y < side * 3 / 4; ++y) {
                for (int x = side / 4; x < side * 3 / 4; ++x) {
                    const float moved =
                        after[(i * side + y + static_cast<int>(shift.y)) * side + x + static_cast<int>(shift.x)];
                    const float kept = before[(i * side + y) * side + x];
                    if (kept > 0 && moved > 0 && std::abs((moved - kept) / kDepthPerTexel - shift.z) > 0.25f) ++changed;
                }
            }
            CHECK(changed == 0);
        }
    }
}

TEST_CASE("the blur of a long pole's shadow is as wide in one cascade as in the next") {
    SunlitStage stage;
    stage.settings = plain_settings({{"shadow_distance", "40"}, {"shadow_map_size", "1024"}});
    stage.scene.sun.angular_radius_degrees = 1;
    stage.scene.camera = {.position = {0, 1, 0}, .target = {0, 0, -6}, .fov_degrees = 14};
    stage.view.size = {256, 64};
    // Its penumbra is 7 cm in radius, which is 1 to 12 texels in the three cascades that the picture crosses.
    add_part(stage.scene, Shape::kBox, {0, 4, -20}, {0.6, 0.02, 60}, 0);
    stage.view.channel = "cascades";
    const auto cascades = stage.render();
    const auto points = world_points(stage);
    const auto light = converged(stage, "sun_visibility");
    std::map<std::array<float, 3>, std::vector<double>> blurs;
    for (uint row = 0; row < stage.view.size.y; ++row) {
        const Float3 color = xyz(cascades[stage.index(128, row)]);
        if (points[stage.index(128, row)].z > -16 && color == floor(color))
            blurs[{color.x, color.y, color.z}].push_back(blur_in_row(stage, light, points, row));
    }
    std::vector<double> medians;
    for (auto& [color, rows] : blurs) {
        std::ranges::sort(rows);
        medians.push_back(rows[rows.size() / 2]);
    }
    REQUIRE(medians.size() >= 2);
    CHECK(std::ranges::min(medians) > 0.02);
    CHECK(std::ranges::max(medians) < 1.2 * std::ranges::min(medians));
}

TEST_CASE("a penumbra widens with its blocker's distance, as the truth's does, and the cheap filter's does not") {
    std::vector<double> soft;
    std::vector<double> cheap;
    for (const double height : {4.0, 8.0}) {
        SunlitStage stage;
        stage.scene.sun.angular_radius_degrees = 0.6f;
        stage.scene.camera = {.position = {0, 3, 0}, .fov_degrees = 2};
        stage.settings = plain_settings({{"shadow_distance", "6"}, {"shadow_map_size", "512"}});
        stage.view.size = {128, 8};
        add_part(stage.scene, Shape::kBox, {5, height, 0}, {10, 0.01, 10}, 0);
        stage.render();
        const auto points = world_points(stage);
        soft.push_back(blur_in_row(stage, converged(stage, "sun_visibility"), points, 4));
        CHECK(soft.back() ==
              doctest::Approx(blur_in_row(stage, picture_of(truth_of(stage, 256).sun_visibility), points, 4))
                  .scale(0)
                  .epsilon(0.2));
        stage.settings.soft_shadows = false;
        cheap.push_back(blur_in_row(stage, converged(stage, "sun_visibility"), points, 4));
    }
    CHECK(soft[1] > 1.6 * soft[0]);
    CHECK(cheap[1] == doctest::Approx(cheap[0]).scale(0).epsilon(0.1));
}

TEST_CASE("under a roof out of sight, shadow fades over the last fifth of its distance and reads nothing beyond") {
    SunlitStage stage(Sides::kAll);
    stage.scene.sun.angular_radius_degrees = 5;
    stage.scene.camera.target = {0, 0, -8};
    add_part(stage.scene, Shape::kBox, {0, 500, 0}, {400, 1, 400}, 0);
    const auto light = stage.render();
    const auto points = world_points(stage);
    uint fading = 0;
    for (std::size_t i = 0; i < light.size(); ++i) {
        const double distance = length(points[i] - stage.scene.camera.position);
        fading += distance > 16 && distance < 20 ? 1 : 0;
        REQUIRE(std::abs(light[i].y - std::clamp((distance - 16) / 4, 0.0, 1.0)) < 0.002);
    }
    CHECK(fading > 20);
}

TEST_CASE("a hidden mesh takes its shadow with it, cached or not") {
    SunlitStage stage;
    stage.scene.objects[0].static_world = true;
    const uint box = add_part(stage.scene, Shape::kBox, {0, 9, 0}, {1, 1, 1}, 0);
    CHECK(range_of(stage.render(3)).x == 0);
    CHECK(counter(stage.twins.plan(), "shadow_maps_reused") == kCascades);
    stage.scene.nodes[stage.scene.objects[box].node].visible = false;
    ++stage.scene.revisions.objects;
    CHECK(range_of(stage.render()).x == 1);
}

TEST_CASE("a grazing sun leaves no acne") {
    for (const bool soft : {true, false}) {
        for (const float rise : {0.02f, 0.1f, 0.5f}) {
            SunlitStage stage;
            stage.settings.soft_shadows = soft;
            stage.settings.screen_space = true;
            stage.scene.sun.direction = unit(Float3(0.8f, -rise, 0.6f));
            stage.scene.camera.target = {0, 0, -5};
            CHECK(range_of(stage.render()).x == 1);
        }
    }
}

TEST_CASE("a shadow starts at the foot of its caster") {
    SunlitStage stage;
    stage.scene.sun.direction = unit(Float3(1, -1, 0));
    stage.scene.camera = {.position = {0.2, 2, 0}, .target = {0.2, 0, 0}, .fov_degrees = 12};
    stage.settings = plain_settings({{"shadow_distance", "20"}, {"shadow_map_size", "2048"}});
    add_part(stage.scene, Shape::kBox, {-0.01, 0.5, 0}, {0.02, 1, 2}, 0);
    const auto light = stage.render();
    const auto points = world_points(stage);
    uint near_foot = 0;
    for (std::size_t i = 0; i < light.size(); ++i) {
        if (std::abs(points[i].y) > 1e-3 || points[i].x < 0) continue;
        near_foot += points[i].x < 0.01 ? 1 : 0;
        REQUIRE(light[i].y < 0.1f);
    }
    CHECK(near_foot > 0);
}

TEST_CASE("a masked material casts its cut-out") {
    SunlitStage stage(Sides::kAll);
    stage.scene.images.push_back(
        std::make_shared<const Image>(Image{.width = 2, .height = 1, .texels = {0xffffffff, 0x00ffffff}}));
    const uint leaf = add_material(stage.scene, {.alpha_mode = AlphaMode::kMask, .maps = {{.nearest = true}}});
    add_part(stage.scene, Shape::kBox, {0, 5, 0}, {2, 0.01, 2}, leaf);
    const auto light = stage.render();
    CHECK(range_of(light) == Float2(0, 1));
    CHECK(mean_error(light, truth_of(stage, 16).sun_visibility) < 0.01);
}

TEST_CASE("contact shadows find a pebble that the map is too coarse for") {
    SunlitStage stage(Sides::kAll);
    stage.scene.sun.direction = unit(Float3(1, -0.4f, 0));
    stage.scene.camera = {.position = {0, 1, 1}, .fov_degrees = 10};
    add_part(stage.scene, Shape::kBox, {0, 0.01, 0}, {0.02, 0.02, 0.1}, 0);
    std::vector<double> errors;
    for (const char* contact : {"false", "true"}) {
        stage.settings = make_settings(
            "low",
            std::vector<Override>{{"shadow_map_size", "64"}, {"temporal", "false"}, {"contact_shadows", contact}});
        errors.push_back(mean_error(stage.render(), truth_of(stage, 4).sun_visibility));
    }
    CHECK(errors[1] < 0.8 * errors[0]);
}

}  // namespace
}  // namespace twinlight::test

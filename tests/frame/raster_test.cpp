#include "common/shading/raster.h"

#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "common/layout/raster_queues.h"
#include "common/layout/view.h"
#include "common/math/noise.h"
#include "tests/support/stage.h"

namespace twinlight::test {
namespace {

float random_in(uint& state, float least, float most) { return lerp(least, most, unit_interval(scramble(++state))); }

std::size_t count_sky(Stage& stage) {
    return static_cast<std::size_t>(std::ranges::count(stage.twins.read<float>("depth"), kSkyDepth));
}

/// One world unit is one pixel, and world (x, -y) is pixel (x, y).
void look_at_pixels(Stage& stage) {
    const Double3 centre(stage.view.size.x / 2.0, stage.view.size.y / -2.0, 0);
    stage.scene.camera = {.position = centre + Double3(0, 0, 10),
                          .target = centre,
                          .orthographic_height = static_cast<double>(stage.view.size.y)};
}

TEST_CASE("a pixel centre on an edge belongs to the triangle below or to the right of it") {
    Stage stage;
    stage.view.size = {8, 8};
    look_at_pixels(stage);
    const Float3 a(1.5f, -1.5f, 0), b(1.5f, -5.5f, 0), c(5.5f, -5.5f, 0), d(5.5f, -1.5f, 0);
    add_mesh(stage.scene, triangle_soup({a, b, c, a, c, d}), add_material(stage.scene, {}));
    stage.render();
    const auto visible = stage.twins.read<Uint2>("visibility");
    for (uint y = 0; y < 8; ++y) {
        for (uint x = 0; x < 8; ++x) {
            const bool inside = x >= 1 && x < 5 && y >= 1 && y < 5;
            CHECK((visible[stage.index(x, y)].y != 0) == inside);
            if (inside) CHECK(visible[stage.index(x, y)].x == (x >= y ? 1 : 0));
        }
    }
}

TEST_CASE("a closed mesh around the camera leaves no crack, through the near plane and the guard band") {
    Stage stage;
    stage.view.size = {67, 45};
    const uint material = add_material(stage.scene, {.double_sided = true});
    add_part(stage.scene, Shape::kSphere, {}, {3, 0.5, 4000}, material);
    uint seed = 0;
    for (int frame = 0; frame < 12; ++frame) {
        stage.scene.camera.position = {random_in(seed, -0.5f, 0.5f), random_in(seed, -0.15f, 0.15f),
                                       random_in(seed, -50, 50)};
        stage.scene.camera.target = stage.scene.camera.position +
                                    Double3(random_in(seed, -1, 1), random_in(seed, -1, 1), random_in(seed, -1, 1));
        stage.scene.camera.fov_degrees = frame % 2 == 0 ? 120 : 2;
        stage.render();
        CHECK(count_sky(stage) == 0);
    }
}

TEST_CASE("a floor of two triangles, kilometres wide, has the depths that rays find") {
    Stage stage;
    const float r = 3000;
    add_mesh(stage.scene, triangle_soup({{-r, 0, -r}, {-r, 0, r}, {r, 0, r}, {-r, 0, -r}, {r, 0, r}, {r, 0, -r}}),
             add_material(stage.scene, {}));
    stage.scene.camera = {.position = {0.3, 2, 0}, .target = {0.3, 2, -1}, .fov_degrees = 90};
    stage.render();
    const auto depth = stage.twins.read<float>("depth");
    for (uint y = 0; y < 48; ++y) {
        for (const uint x : {0u, 31u, 63u}) {
            const double expected = y < 24 ? kSkyDepth : 2 * 24 / (y + 0.5 - 24);
            CHECK(depth[stage.index(x, y)] == doctest::Approx(expected).epsilon(0.01));
        }
    }
}

TEST_CASE("back faces are drawn only when double-sided, and a mirrored node keeps its front") {
    Stage stage(Sides::kReference);
    const auto facing = triangle_soup({{-9, -9, 0}, {9, -9, 0}, {0, 9, 0}});
    add_mesh(stage.scene, facing, add_material(stage.scene, {}));
    const auto covered_with = [&](const Double3& scale, bool double_sided) {
        stage.scene.nodes[0].pose.scale = scale;
        stage.scene.materials[0].double_sided = double_sided;
        ++stage.scene.revisions.objects;
        ++stage.scene.revisions.materials;
        const bool covered = stage.render()[stage.index(32, 24)].w == 1;
        if (covered) CHECK(unpack_direction(stage.twins.read<Uint2>("normals")[stage.index(32, 24)].x).z > 0.99f);
        return covered;
    };
    CHECK(covered_with({1, 1, 1}, false));
    CHECK(covered_with({-1, 1, 1}, false));
    CHECK_FALSE(covered_with({-1, 1, -1}, false));
    CHECK(covered_with({-1, 1, -1}, true));
}

TEST_CASE("more tiles than the device's queues hold are all drawn, and the last of equal triangles wins") {
    Stage stage;
    stage.view.size = {256, 256};
    look_at_pixels(stage);
    std::vector<Float3> corners;
    // Each sliver has bounds of 56 or more wide tiles, and covers little of them.
    const uint slivers = 700;
    for (uint i = 0; i < slivers; ++i) {
        const float x = 0.04f * static_cast<float>(i);
        corners.insert(corners.end(), {{x, 0, x * 0.1f}, {x + 225, -256, 0}, {x + 0.5f, 0, x * 0.1f}});
    }
    for (int i = 0; i < 3; ++i) corners.insert(corners.end(), {{0, -4, 5}, {4, 0, 5}, {0, 0, 5}});
    add_mesh(stage.scene, triangle_soup(corners), add_material(stage.scene, {}));
    REQUIRE(slivers * 56 > tile_queue_capacity(2, 256 * 256));
    stage.render();
    CHECK(count_sky(stage) < 256 * (256 - 20));
    CHECK(stage.twins.read<Uint2>("visibility")[0].x == slivers + 2);
}

TEST_CASE("a scene 100 km from the origin is drawn as it is at the origin") {
    const auto picture = [](const Double3& place) {
        Stage stage(Sides::kReference);
        add_part(stage.scene, Shape::kSphere, place, Double3(3), add_material(stage.scene, {}));
        stage.scene.lights.push_back({.position = place + Double3(2, 2, 3), .intensity = 10});
        stage.scene.camera = {.position = place + Double3(0, 0, 4), .target = place};
        return stage.render();
    };
    const auto near = picture({});
    const auto far = picture({1e5, 0, -1e5});
    float worst = 0;
    for (std::size_t i = 0; i < near.size(); ++i) worst = max(worst, abs(near[i].x - far[i].x));
    CHECK(near[24 * 64 + 32].x > 0.1f);
    CHECK(worst < 0.005f);
}

TEST_CASE("barycentric weights are perspective-correct, and their derivatives match their differences") {
    const Float4 a(10, 10, 0, 1), b(400, 40, 0, 4), c(-30, 90, 0, -0.5f);
    const Barycentrics at = barycentrics_at(a, b, c, {40, 50});
    const Float4 point = interpolate(at.weights, a, b, c);
    CHECK(norm(xy(point) * (1 / point.w) - Float2(40, 50)) < 1e-3f);
    CHECK(norm(barycentrics_at(a, b, c, {40.5f, 50}).weights - barycentrics_at(a, b, c, {39.5f, 50}).weights -
               at.per_x) < 1e-5f);
    CHECK(norm(barycentrics_at(a, b, c, {40, 50.5f}).weights - barycentrics_at(a, b, c, {40, 49.5f}).weights -
               at.per_y) < 1e-5f);
}

}  // namespace
}  // namespace twinlight::test

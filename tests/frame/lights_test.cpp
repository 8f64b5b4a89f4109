#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/frame/light_tree.h"
#include "common/frame/local_lights.h"
#include "common/math/noise.h"
#include "tests/support/stage.h"

namespace twinlight::test {
namespace {

void add_floor(Stage& stage, double size) {
    add_part(stage.scene, Shape::kBox, {0, -0.5, 0}, {size, 1, size}, add_material(stage.scene, {}));
}

void scatter_lights(Stage& stage, uint count, const Double3& centre, const Double3& spread, float range) {
    for (uint i = 0; i < count; ++i) {
        const auto random = [&](uint axis) { return unit_interval(scramble(i * 4 + axis)); };
        stage.scene.lights.push_back({.type = i % 5 == 0 ? LightType::kSpot : LightType::kPoint,
                                      .position = centre + spread * (Double3(random(0), random(1), random(2)) - 0.5),
                                      .color = {random(3), 1, random(0)},
                                      .intensity = 0.1f,
                                      .range = range});
    }
    ++stage.scene.revisions.lights;
}

/// Leaves the clustered frame as the last one.
void check_cullings_agree(Stage& stage) {
    std::vector<std::vector<Float4>> pictures;
    for (const char* culling : {"none", "tree", "clusters"}) {
        stage.settings = plain_settings({{"light_culling", culling}});
        pictures.push_back(stage.render());
    }
    CHECK(std::ranges::any_of(pictures[0], [](const Float4& texel) { return texel.y > 0.01f; }));
    CHECK(pictures[0] == pictures[1]);
    CHECK(pictures[0] == pictures[2]);
}

TEST_CASE(
    "clusters, the tree and no culling agree around a list's capacity, where it overflows instead of dropping lights") {
    Stage stage;
    stage.view.size = {32, 18};
    add_floor(stage, 20);
    stage.scene.camera = {.position = {0, 2, 3}};
    for (const uint count : {127u, 128u, 129u}) {
        stage.scene.lights.clear();
        scatter_lights(stage, count, {0, 0.3, 0}, Double3(0.2), 1.5f);
        check_cullings_agree(stage);
        const auto clusters = stage.twins.read<uint>("clusters");
        CHECK(clusters.size() == 3456 + 3456 * 128);
        CHECK(*std::max_element(clusters.begin(), clusters.begin() + kClusters) ==
              (count <= 128 ? count : 0xffffffffu));
    }
}

TEST_CASE("they agree with 10,000 lights") {
    Stage stage;
    stage.view.size = {24, 14};
    add_floor(stage, 80);
    stage.scene.camera = {.position = {0, 5, 10}};
    scatter_lights(stage, 10000, {0, 0.5, 0}, {70, 0.8, 70}, 1.2f);
    check_cullings_agree(stage);
}

TEST_CASE("they agree where rect lights from several subtrees reach one point") {
    Stage stage;
    stage.view.size = {24, 14};
    add_floor(stage, 20);
    stage.scene.camera = {.position = {0, 3, 6}};
    scatter_lights(stage, 700, {0, 1, 0}, {12, 1, 12}, 4);
    for (std::size_t i = 0; i < stage.scene.lights.size(); i += 9) {
        stage.scene.lights[i].type = LightType::kRect;
        stage.scene.lights[i].direction = {0, -1, 0};
    }
    check_cullings_agree(stage);
}

TEST_CASE("they agree on a dolly across the clusters' reach, up close, and in an orthographic view") {
    Stage stage;
    stage.view.size = {32, 18};
    stage.scene.stud = 1;
    add_part(stage.scene, Shape::kBox, {0, 0, -0.5}, {200, 200, 1}, add_material(stage.scene, {}));
    scatter_lights(stage, 40, {0, 0, 1}, {30, 20, 1}, 8);
    for (const double distance : {0.3, 0.5, 63.0, 63.99, 64.0, 64.01, 90.0}) {
        stage.scene.camera.position = {0, 0, distance};
        check_cullings_agree(stage);
    }
    stage.scene.camera.orthographic_height = 30;
    check_cullings_agree(stage);
}

TEST_CASE("slices follow 0.5 x 4000^(slice / 24) studs, and fifteen of them cover the reach") {
    const ClusterGrid grid = make_cluster_grid({1920, 1080}, 2);
    for (uint slice = 0; slice <= 15; ++slice)
        CHECK(grid.slice_depths[slice] == doctest::Approx(std::pow(4000, slice / 24.0)).epsilon(1e-5));
    CHECK(grid.reach == 128);
    CHECK(grid.slice_depths[14] < grid.reach);
    CHECK(grid.slice_depths[15] > grid.reach);
}

TEST_CASE("the tree splits at the median of the longest axis, keeps ties in order, and escapes past subtrees") {
    const LightTree tree =
        build_light_tree(std::vector<Float4>{{0, 9, 0, 1}, {1, 0, 0, 1}, {0, 5, 0, 1}, {1, 0, 0, 1}});
    CHECK(tree.order == std::vector<uint>{1, 3, 2, 0});
    std::vector<uint> escapes;
    for (const LightNode& node : tree.nodes) escapes.push_back(node.escape);
    CHECK(escapes == std::vector<uint>{7, 4, 3, 4, 7, 6, 7});
    CHECK(tree.nodes[0].high.y > 10);
}

TEST_CASE("the tree is rebuilt when a light moves, and not when it changes colour") {
    Stage stage(Sides::kReference);
    add_floor(stage, 20);
    stage.scene.camera = {.position = {0, 2, 3}};
    scatter_lights(stage, 5, {0, 1, 0}, Double3(1), 4);
    const auto before = stage.render();
    stage.scene.lights[1].intensity = 5;
    ++stage.scene.revisions.lights;
    CHECK(stage.render() != before);
    CHECK_FALSE(stage.twins.plan().counters.contains("light_tree_builds"));
    stage.scene.lights[1].position.x += 1;
    ++stage.scene.revisions.lights;
    stage.render();
    CHECK(stage.twins.plan().counters.contains("light_tree_builds"));
}

/// One pixel, looking straight down at the origin.
struct Meter : Stage {
    Meter() : Stage(Sides::kReference) {
        view.size = {1, 1};
        scene.camera.position = {0, 5, 0};
        add_floor(*this, 20);
    }

    double read(const Light& light) {
        scene.lights = {light};
        ++scene.revisions.lights;
        return render()[0].x;
    }
};

TEST_CASE("falloff is the inverse square, held inside half a stud, times the range window") {
    Meter meter;
    meter.scene.sun = {.intensity = 1, .shadow = false};
    const double per_lux = meter.render()[0].x;
    meter.scene.sun.intensity = 0;
    CHECK(per_lux > 1 / std::numbers::pi);
    for (const double distance : {0.05, 0.14, 0.3, 1.0, 2.5, 3.8, 4.0, 4.5}) {
        const double window = std::pow(std::clamp(1 - std::pow(distance / 4, 4), 0.0, 1.0), 2);
        const double lux = 10 * window / std::pow(std::max(distance, 0.5 * 0.28), 2);
        CHECK(meter.read({.position = {0, distance, 0}, .intensity = 10, .range = 4}) ==
              doctest::Approx(lux * per_lux).epsilon(0.002).scale(1e-3));
    }
}

TEST_CASE("a spot fades smoothly between its cones, and a light skips surfaces outside its layers") {
    Meter meter;
    const double full = meter.read({.position = {0, 2, 0}});
    const auto cosine_of = [](double degrees) { return std::cos(degrees * std::numbers::pi / 180); };
    for (const double degrees : {0.0, 19.0, 25.0, 35.0, 41.0}) {
        const Float3 direction(Double3(cosine_of(90 - degrees), -cosine_of(degrees), 0));
        const double share =
            std::clamp((cosine_of(degrees) - cosine_of(40)) / (cosine_of(20) - cosine_of(40)), 0.0, 1.0);
        CHECK(meter.read({.type = LightType::kSpot,
                          .position = {0, 2, 0},
                          .direction = direction,
                          .inner_degrees = 20,
                          .outer_degrees = 40}) == doctest::Approx(full * share * share).epsilon(0.002).scale(1e-3));
    }
    CHECK(meter.read({.position = {0, 2, 0}, .layers = 2}) == 0);
    CHECK(meter.read({.position = {0, 2, 0}, .layers = 3}) == full);
}

}  // namespace
}  // namespace twinlight::test

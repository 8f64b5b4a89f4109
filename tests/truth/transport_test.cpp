// Light that bounces: furnaces, bakes, and the commands that give them.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>
#include <numbers>

#include "common/math/vector.h"
#include "common/support/parallel.h"
#include "compare/truth/accuracy.h"
#include "reference/truth/bake.h"
#include "tests/support/truths.h"
#include "tests/support/workspace.h"

namespace twinlight::test {
namespace {

TEST_CASE("white things vanish in a furnace, however they face each other") {
    for (const float metallic : {0.0f, 1.0f}) {
        for (const float roughness : {0.0f, 0.4f, 1.0f}) {
            Scene scene;
            scene.environment.color = Float3(1);
            scene.camera.fov_degrees = 15;
            const uint white = add_material(scene, {.metallic = metallic, .roughness = roughness});
            add_part(scene, Shape::kSphere, {-0.5, 0, 0}, {1, 1, 1}, white);
            add_part(scene, Shape::kBox, {0.6, 0, 0}, {1, 1, 1}, white);
            CHECK(mean_of(trace_truth(scene, {.size = {16, 16}, .samples = 256, .bounces = 64}).color) ==
                  doctest::Approx(1).scale(0).epsilon(0.01));
        }
    }
}

TEST_CASE("inside a glowing sphere each bounce adds a power of its albedo") {
    Scene scene;
    add_part(
        scene, Shape::kSphere, {}, {20, 20, 20},
        add_material(
            scene, {.base_color = {0.5f, 0.5f, 0.5f, 1}, .emissive = Float3(1), .double_sided = true, .specular = 0}));
    for (const uint bounces : {0u, 1u, 30u}) {
        CHECK(mean_of(trace_truth(scene, {.size = {16, 16}, .samples = 128, .bounces = bounces}).color) ==
              doctest::Approx(2 - std::pow(0.5, bounces + 1)).scale(0).epsilon(0.005));
    }
}

TEST_CASE("any number of threads gives the same bits, and the variance says how far two seeds lie apart") {
    Scene scene;
    build_yard(scene);
    std::vector<Truth> truths;
    for (const int threads : {1, 2})
        with_threads(threads, [&] { truths.push_back(trace_truth(scene, {.samples = 16})); });
    CHECK(picture_of(truths[0].color) == picture_of(truths[1].color));
    TruthLayer other = trace_truth(scene, {.samples = 16, .seed = 1}).color;
    for (std::size_t i = 0; i < other.size(); ++i) other[i].variance += truths[0].color[i].variance;
    const LayerError error = measure_error(picture_of(truths[0].color), other, true);
    CHECK(error.mean_absolute == doctest::Approx(error.noise).scale(0).epsilon(0.3));
}

TEST_CASE("unshadowed real-time direct light is within 1% of the truth") {
    Stage stage(Sides::kReference);
    build_yard(stage.scene);
    stage.scene.sun.shadow = stage.scene.lights[0].shadow = false;
    stage.scene.sun.angular_radius_degrees = 0;
    stage.view = {.size = {160, 120}, .channel = "direct"};
    CHECK(relative_error(stage.render(), picture_of(truth_of(stage, 1).direct)) < 0.01);
}

TEST_CASE("cells inside a wall leak neither its darkness nor the light behind it") {
    Scene scene;
    scene.environment.color = Float3(1);
    const uint white = add_material(scene, {.roughness = 1});
    add_part(scene, Shape::kBox, {}, {1.2, 20, 20}, white);
    const Volume volume{.box = {{-2.5, -1, -1}, {2.5, 1, 1}}, .cells_x = 5};
    const Bake open = bake_volume(scene, volume, {.samples = 1024});
    CHECK(open.buried_cells == 1);
    for (const Float3& lux : open.irradiance) CHECK(lux.y == doctest::Approx(std::numbers::pi).epsilon(0.04));

    // A closed cell beyond the wall: nothing that its surfaces read may be bright.
    add_part(scene, Shape::kBox, {2.45, 0, 0}, {3.6, 6, 6}, white);
    scene.materials[white].double_sided = true;
    const Bake closed = bake_volume(scene, volume, {.samples = 256});
    CHECK(closed.irradiance[2 * 6 + 0].y < 0.01f);
    CHECK(closed.irradiance[2 * 6 + 1].y > 3);
}

constexpr const char* kRoom = R"([render]
size = [32, 24]
[settings]
shadow_map_size = 64
[environment]
color = [1, 1, 1]
[sun]
direction = [1, -1, -1]
[[part]]
name = "<b>"
size = [2, 1, 1]
[[volume]]
min = [-2, -2, -2]
max = [2, 2, 2]
resolution = 2
file = "room.volume"
)";

TEST_CASE("a bake lights the scene, and is reported once it is stale") {
    const Workspace work;
    work.write("room.toml", kRoom);
    work.expect(0, "twinlight bake room.toml --spp 16", {"8 cells"});
    CHECK(!work.expect(0, "twinlight render room.toml --backend reference --frames 1 -o a.png").says("bake"));
    work.edit("room.toml", "[2, 1, 1]", "[1, 1, 1]");
    work.expect(0, "twinlight render room.toml --backend reference --frames 1 -o a.png", {"volume 0 is stale"});
}

TEST_CASE("truth --report measures each layer") {
    const Workspace work;
    work.write("room.toml", kRoom);
    work.expect(0, "twinlight truth room.toml --spp 8 -o a.exr --report report --json a.json",
                {"direct", "sun_visibility", "occlusion", "mean error"});
    CHECK(work.read("report/index.html").find("layers measured") != std::string::npos);
    CHECK(work.read("a.json").find("rms_beyond_noise") != std::string::npos);
    work.expect(2, "twinlight truth room.toml --spp 0 -o a.exr", {"samples"});
}

}  // namespace
}  // namespace twinlight::test

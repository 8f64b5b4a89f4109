#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "reference/truth/truth.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

constexpr Bounds kRoom{{-3, 0, -4}, {3, 3, 4}};

/// Each wall and the ceiling is two glowing panels of different colours, and the floor is a mirror.
void build_room(Scene& scene, float floor_roughness) {
    scene.camera = {.position = {1, 1.6, 3}, .target = {-0.5, 0, -1}};
    add_part(scene, Shape::kBox, {0, -0.1, 0}, {6, 0.2, 8}, add_material(scene, mirror_material(floor_roughness)));
    const auto add_panel = [&](const Double3& centre, const Double3& size) {
        const auto shade = [&](std::size_t steps) {
            return 0.2f + 0.2f * static_cast<float>(scene.objects.size() % steps);
        };
        add_part(scene, Shape::kBox, centre, size,
                 add_material(scene, {.base_color = {shade(3), shade(4), shade(5), 1}, .unlit = true}));
    };
    for (const double half : {-1.0, 1.0}) {
        for (const double side : {-1.0, 1.0}) {
            add_panel({3.1 * side, 1.5, 2 * half}, {0.2, 3, 4});
            add_panel({1.5 * half, 1.5, 4.1 * side}, {3, 3, 0.2});
        }
        add_panel({0, 3.1, 2 * half}, {6, 0.2, 4});
    }
}

/// Of the floor alone, against the path tracer.
double floor_error(float roughness, bool parallax) {
    Stage stage(Sides::kReference);
    build_room(stage.scene, roughness);
    stage.scene.probes.push_back({.box = kRoom, .position = {-0.5, 1.2, 0.5}, .parallax = parallax});
    const auto picture = stage.render();
    const Truth truth =
        trace_truth(stage.scene, {.size = stage.view.size, .samples = 32, .bounces = 1, .antialias = false});
    std::vector<Float4> actual;
    std::vector<Float4> expected;
    for (std::size_t i = 0; i < picture.size(); ++i) {
        if (truth.normal[i].y < 0.9f) continue;
        actual.push_back(picture[i]);
        expected.emplace_back(truth.color[i].mean, 1);
    }
    REQUIRE(actual.size() > picture.size() / 3);
    return relative_error(actual, expected);
}

/// White things of several finishes in a white environment, which should vanish into it.
void build_furnace(Scene& scene) {
    scene.camera = {.position = {0, 2.5, 5}};
    scene.environment.color = Float3(1);
    add_part(scene, Shape::kBox, {0, -0.6, 0}, {12, 0.2, 6}, add_material(scene, mirror_material(0.3f)));
    add_part(scene, Shape::kSphere, {-1.5, 0.3, 0}, Double3(1.4), add_material(scene, mirror_material()));
    add_part(scene, Shape::kSphere, {0, 0.3, 1}, Double3(1.2), add_material(scene, {.roughness = 0.6f}));
    add_part(scene, Shape::kSphere, {1.5, 0.3, 0}, Double3(1.4), add_material(scene, mirror_material(0.9f)));
}

float furnace_error(Stage& stage) {
    float worst = 0;
    for (const Float4& texel : stage.render())
        worst = std::max({worst, std::abs(texel.x - 1), std::abs(texel.y - 1), std::abs(texel.z - 1)});
    return worst;
}

Volume even_volume(const Bounds& box, const Float3& irradiance) {
    return {.box = box, .cells_x = 3, .cells_y = 2, .cells_z = 2, .irradiance = std::vector(72, irradiance)};
}

constexpr float kPiLux = 3.14159265f;

TEST_CASE("a probe with parallax matches a box room") {
    const double corrected = floor_error(0, true);
    const double plain = floor_error(0, false);
    const double glossy = floor_error(0.25f, true);
    MESSAGE("error with parallax ", corrected, ", without ", plain, ", at roughness 0.25 ", glossy);
    CHECK(corrected < 0.02);
    CHECK(plain > 5 * corrected);
    CHECK(glossy < 0.1);
}

TEST_CASE("a furnace stays white under nested probes and across their edges") {
    for (const uint count : {1u, 2u, 3u, 16u}) {
        Stage stage(Sides::kReference);
        build_furnace(stage.scene);
        for (uint i = 0; i < count; ++i) {
            const Double3 half(2.5 - 0.14 * i);
            stage.scene.probes.push_back({.box = {-half, half}, .position = {0, 0.3, 0}, .parallax = i % 2 == 0});
        }
        const float error = furnace_error(stage);
        MESSAGE(count, " probes: worst error ", error);
        CHECK(error < 0.01f);
    }
}

TEST_CASE("a furnace stays white across the edges of overlapping volumes") {
    Stage stage;
    build_furnace(stage.scene);
    stage.scene.materials[0] = {};
    stage.scene.volumes = {even_volume({{-3, -1, -1}, {0.2, 1, 1}}, Float3(kPiLux)),
                           even_volume({{-1, -1, -2}, {1.5, 0.4, 2}}, Float3(kPiLux))};
    const float error = furnace_error(stage);
    MESSAGE("worst error ", error);
    CHECK(error < 0.01f);
}

/// From straight above, the floor from x = -4 to 4, at 32 pixels a metre.
struct Strip : Stage {
    explicit Strip(const char* channel, Sides sides = Sides::kReference) : Stage(sides) {
        view = {.size = {256, 2}, .channel = channel};
        scene.camera = {.position = {0, 5, 0}, .up = {0, 0, -1}, .orthographic_height = 1.0 / 16};
        add_part(scene, Shape::kBox, {0, -0.1, 0}, {10, 0.2, 2}, add_material(scene, {}));
    }

    static uint column(double x) { return static_cast<uint>((x + 4) * 32); }
};

TEST_CASE("the smaller probe wins, and no seam shows where probes take over from each other") {
    Strip strip("probes");
    for (const double half : {3.0, 1.0, 1.3, 1.6})
        strip.scene.probes.push_back(
            {.box = {{-half, 0, -1}, {half, 2, 1}}, .position = {0, 1, 0}, .blend_distance = 0.8f});
    const auto nested = strip.render();
    for (uint x = 1; x < 256; ++x)
        CHECK(std::abs(nested[x].x - nested[x - 1].x) + std::abs(nested[x].y - nested[x - 1].y) < 0.25f);
    CHECK(nested[Strip::column(-3.9)] == Float4(0, 0, 0, 1));
    CHECK(nested[Strip::column(-3.4)].x == doctest::Approx(nested[Strip::column(-2.8)].x / 2).epsilon(0.03));

    strip.scene.probes = {strip.scene.probes[1]};
    ++strip.scene.revisions.probes;
    CHECK(strip.render()[Strip::column(0.9)] == nested[Strip::column(0.9)]);
}

TEST_CASE("probes are captured again only when stationary objects or the lighting change") {
    Scene scene;
    build_yard(scene);
    scene.lights.push_back({.stationary = false});
    scene.probes = {{.box = kRoom, .position = {0, 1, 0}}, {.box = kRoom, .position = {2000, 1, 0}}};
    Planner planner;
    ViewRequest view{.size = {32, 24}};
    const auto next_plan = [&] {
        view.time += 0.01;
        ++scene.revisions.objects;
        ++scene.revisions.lights;
        return planner.plan(scene, full_settings(), view);
    };
    const FramePlan first = next_plan();
    CHECK(counter(first, "probe_captures") == 2);
    CHECK(count_passes(first, "probe_face") == 12);

    scene.camera.position.x += 1;
    scene.lights[1].position.y += 1;
    scene.render.exposure = 0.1f;
    const FramePlan steady = next_plan();
    CHECK(count_passes(steady, "probe_face") + count_passes(steady, "prefilter") == 0);
    CHECK(
        std::ranges::none_of(steady.buffers, [](const BufferInfo& info) { return info.name.starts_with("capture/"); }));

    SUBCASE("a stationary object") { scene.nodes[1].pose.position.y += 1; }
    SUBCASE("its visibility") { scene.nodes[1].visible = false; }
    SUBCASE("its material") { scene.objects[1].material = 0; }
    SUBCASE("a light") { scene.lights[0].intensity = 1; }
    SUBCASE("the sun") { scene.sun.direction.x = 1; }
    SUBCASE("the environment") { scene.environment.intensity = 2; }
    SUBCASE("a probe") { ++scene.revisions.probes; }
    CHECK(counter(next_plan(), "probe_captures") == 2);
    CHECK(counter(next_plan(), "probe_captures") == 0);
}

TEST_CASE("a probe sees stationary objects and no others") {
    const auto reflected = [](Mobility mobility, Sides sides) {
        Strip strip("ambient_specular", sides);
        strip.scene.materials[0] = mirror_material();
        strip.scene.environment.color = {0, 0, 1};
        strip.scene.probes.push_back({.box = {{-4, 0, -4}, {4, 6, 4}}, .position = {0, 1, 0}});
        const uint lamp = add_part(strip.scene, Shape::kBox, {0, 6.1, 0}, {2, 0.2, 2},
                                   add_material(strip.scene, {.base_color = {0, 0, 0, 1}, .emissive = {3, 0, 0}}));
        strip.scene.objects[lamp].mobility = mobility;
        const auto picture = strip.render();
        CHECK(picture[Strip::column(1.5)].x < 0.01f);
        return picture[Strip::column(0.7)].x;
    };
    CHECK(reflected(Mobility::kStationary, Sides::kAll) == doctest::Approx(3).epsilon(0.01));
    CHECK(reflected(Mobility::kMoving, Sides::kReference) == 0);
}

TEST_CASE("a probe keeps the energy of a sun smaller than its pixels") {
    for (const uint column : {300u, 301u, 302u}) {
        Strip strip("ambient_specular");
        Panorama sky{1024, 512, std::vector<Float3>(1024 * 512)};
        sky.texels[120 * 1024 + column] = Float3(50000);
        strip.scene.environment = {.color = Float3(1), .panorama = std::make_shared<const Panorama>(std::move(sky))};
        strip.scene.materials[0] = mirror_material(1);
        strip.scene.probes.push_back({.box = {{-4, 0, -1}, {0, 2, 1}}, .position = {-2, 1, 0}, .parallax = false});
        const auto picture = strip.render();
        CHECK(picture[Strip::column(-2)].x / picture[Strip::column(2)].x == doctest::Approx(1).epsilon(0.05));
    }
}

TEST_CASE("a volume weighs three components by the normal's squares, chosen by its signs") {
    Stage stage;
    add_part(stage.scene, Shape::kSphere, {}, Double3(4), add_material(stage.scene, {}));
    const std::vector<Float3> lux = {{1, 0, 0}, {2, 0, 0}, {0, 3, 0}, {0, 4, 0}, {0, 0, 5}, {0, 0, 6}};
    stage.scene.volumes.push_back({.box = {Double3(-2), Double3(2)}, .irradiance = lux});
    for (const double z : {5.0, -5.0}) {
        stage.scene.camera.position.z = z;
        stage.view.channel = "ambient_diffuse";
        const auto light = stage.render();
        stage.view.channel = "normals";
        const auto normals = stage.render();
        std::vector<Float4> expected;
        for (const Float4& n : normals) {
            expected.emplace_back((lux[n.x < 0 ? 1 : 0] * (n.x * n.x) + lux[n.y < 0 ? 3 : 2] * (n.y * n.y) +
                                   lux[n.z < 0 ? 5 : 4] * (n.z * n.z)) *
                                      (1 / kPiLux),
                                  1);
        }
        CHECK(relative_error(light, expected) < 0.005);
    }
}

TEST_CASE("volumes interpolate between cell centres, and blend by influence") {
    Strip strip("ambient_diffuse", Sides::kAll);
    strip.scene.environment.color = {0, 0, 1};
    Volume ramp{.box = {{-3, 0, -300}, {1, 2, 300}}, .cells_x = 2, .cells_y = 2, .cells_z = 3};
    // Red grows along X. The upper cells, and those to either side along Z, are far brighter and must not show.
    for (uint cell = 0; cell < 12; ++cell)
        ramp.irradiance.insert(ramp.irradiance.end(), 6, Float3(cell == 4 ? 0 : cell == 5 ? kPiLux : 3 * kPiLux, 0, 0));
    strip.scene.volumes = {ramp, even_volume({{0, 0, -1}, {3, 1, 1}}, {0, kPiLux, 0}), Volume{.box = kRoom}};
    const auto picture = strip.render();
    const auto check = [&](double x, const Float3& expected) {
        CAPTURE(x);
        CHECK(relative_error({picture[Strip::column(x)]}, {{expected, 1}}) < 0.03);
    };
    check(-3.9, {0, 0, 1});
    check(-1.0, {0.5f, 0, 0});
    check(0.5, {0.5f, 0.5f, 0});
    check(2.0, {0, 1, 0});
    check(3.24, {0, 0.55f, 0.45f});
    CHECK(picture[Strip::column(-2.5)].x < 0.002f);
    REQUIRE(strip.twins.plan().notes.size() == 1);
    CHECK(strip.twins.plan().notes[0].find("volume 2") != std::string::npos);
}

}  // namespace
}  // namespace twinlight::test

// When a view keeps its histories and buffers, and that views leave each other alone.
#include <doctest/doctest.h>

#include <limits>

#include "common/support/error.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

struct Yard : Stage {
    Yard() : Stage(Sides::kReference) {
        build_yard(scene);
        settings = full_settings();
    }

    bool next_frame_resets() {
        render();
        return counter(twins.plan(), "history_resets") == 1;
    }

    std::vector<Float4> render_other(const ViewRequest& request, const Settings& chosen) {
        twins.run(planner.plan(scene, chosen, request));
        return twins.read_texels(kOutputBuffer);
    }
};

TEST_CASE("a camera cut drops the history, and ordinary movement keeps it") {
    Yard yard;
    Camera& camera = yard.scene.camera;
    CHECK(yard.next_frame_resets());
    CHECK(!yard.next_frame_resets());
    camera.position.x += 0.5;
    camera.fov_degrees = 55;
    CHECK(!yard.next_frame_resets());

    SUBCASE("a turn") { camera.target = {9, 0.5, 4}; }
    SUBCASE("a zoom") { camera.fov_degrees = 25; }
    SUBCASE("a change of projection") { camera.orthographic_height = 1; }
    SUBCASE("a jump") { camera = {.position = {0, 3, 12}, .target = {0, 0.5, 0}}; }
    SUBCASE("a jump in exposure") { yard.scene.render.exposure = 1; }
    SUBCASE("a resize") { yard.view.size = {50, 40}; }
    SUBCASE("other settings") { yard.settings.reflections = Reflections::kLobe; }
    CHECK(yard.next_frame_resets());
    CHECK(!yard.next_frame_resets());
}

TEST_CASE("steady fast flight is not a series of cuts") {
    Yard yard;
    uint resets = 0;
    for (int frame = 0; frame < 5; ++frame) {
        yard.scene.camera = {.position = {0, 2, 100.0 - 10 * frame}, .target = {0, 2, 0}};
        resets += yard.next_frame_resets() ? 1 : 0;
    }
    CHECK(resets == 2);
}

TEST_CASE("an edited scene after a reset has the bits of one built from scratch") {
    const auto edit = [](Scene& scene) {
        scene.sun.intensity = 40;
        scene.lights[0].intensity = 90;
        scene.environment.color = {2, 1, 1};
        scene.nodes[1].pose.position.z = 1;
        scene.materials[0].base_color = {0.5f, 0.5f, 0.9f, 1};
        ++scene.revisions.lights;
        ++scene.revisions.objects;
        ++scene.revisions.materials;
    };
    Yard edited;
    Yard fresh;
    for (Yard* const yard : {&edited, &fresh}) {
        yard->scene.render.auto_exposure = true;
        yard->scene.probes.push_back({.box = {{-4, 0, -4}, {4, 3, 4}}, .position = {0, 1.5, 0}});
    }
    const auto before = edited.render(3);
    edit(edited.scene);
    edit(fresh.scene);
    edited.view.reset_history = true;
    fresh.view.time = edited.view.time;
    const auto after = edited.render(3);
    CHECK(after == fresh.render(3));
    // The light is now some fifteen times as strong, and the meter has followed.
    CHECK(relative_error(after, before) < 1);
}

TEST_CASE("turning effects off frees their buffers") {
    Yard changed;
    Yard fresh;
    changed.settings.samples = 4;
    changed.view.channel = "normals";
    changed.render(2);
    const std::size_t before = live_bytes(changed.twins.plan());
    changed.settings = fresh.settings = full_settings("low");
    changed.view.channel = "";
    fresh.view.time = changed.view.time;
    CHECK(changed.render(2) == fresh.render(2));
    CHECK(live_bytes(changed.twins.plan()) == live_bytes(fresh.twins.plan()));
    CHECK(live_bytes(changed.twins.plan()) < before);
}

TEST_CASE("other views change no bit of the main one") {
    Yard alone;
    Yard crowded;
    for (Yard* const yard : {&alone, &crowded}) {
        // Views at other times see another sun, and so capture the probe in turn.
        yard->scene.probes.push_back({.box = {{-4, 0, -4}, {4, 3, 4}}, .position = {0, 1.5, 0}});
        yard->scene.tracks.push_back({.property = Property::kSunIntensity, .times = {0.5, 1}, .values = {2, 5}});
    }
    const Camera side{.position = {5, 2, 1}};
    for (int frame = 0; frame < 4; ++frame) {
        CHECK(crowded.render() == alone.render());
        const double time = frame == 1 ? 0.9 : 0.1;
        crowded.render_other({.id = 1, .kind = ViewKind::kSecondary, .size = {40, 30}, .time = time, .camera = side},
                             full_settings("ultra", {{"shadow_map_size", "64"}}));
        crowded.render_other({.id = 2, .kind = ViewKind::kInterface, .size = {20, 20}, .camera = side},
                             crowded.settings);
    }
    crowded.planner.remove_view(1);
    crowded.planner.remove_view(2);
    CHECK(crowded.render() == alone.render());
    CHECK(live_bytes(crowded.twins.plan()) == live_bytes(alone.twins.plan()));
}

TEST_CASE("a secondary view has a history of its own, and an interface view has none") {
    Yard main;
    Yard other;
    std::vector<std::vector<Float4>> interface;
    for (int frame = 0; frame < 3; ++frame) {
        const ViewRequest request{
            .id = 1, .kind = ViewKind::kSecondary, .size = main.view.size, .time = main.view.time};
        other.render();
        CHECK(other.render_other(request, other.settings) == main.render());
        interface.push_back(other.render_other(
            {.id = 2, .kind = ViewKind::kInterface, .size = {32, 24}, .time = 0.3 * (frame % 2)}, other.settings));
    }
    CHECK(interface[0] != interface[1]);
    CHECK(interface[0] == interface[2]);
}

TEST_CASE("a bad request is refused and changes nothing") {
    Yard troubled;
    Yard calm;
    troubled.render(2);
    calm.render(2);
    const Uint2 size = calm.view.size;
    const std::vector<ViewRequest> requests = {
        {.size = {0, 4}},
        {.size = {kLargestFrameSide + 1, 4}},
        {.size = size, .time = std::numeric_limits<double>::quiet_NaN()},
        {.size = size, .camera = Camera{.position = {1, 1, 1}, .target = {1, 1, 1}}},
        {.size = size, .eyes = {Eye{.right = {-1, 0, 0}}}},
        {.size = size, .eyes = {Eye{.left_edge = 2}}},
        {.size = size, .eyes = std::vector<Eye>(3)},
        {.size = size, .channel = "normal"},
        {.size = size, .accumulation = {4, 100}}};
    for (const ViewRequest& request : requests)
        CHECK_THROWS_AS(troubled.planner.plan(troubled.scene, troubled.settings, request), InputError);
    CHECK(troubled.render() == calm.render());
}

}  // namespace
}  // namespace twinlight::test

// Temporal anti-aliasing, and every history together.
#include <doctest/doctest.h>

#include <cmath>

#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

TEST_CASE("moving sequences have the same bits on every backend, histories included") {
    for (const char* design : {"composite", "lobe"}) {
        Stage stage;
        build_yard(stage.scene);
        stage.scene.tracks.push_back(
            {.property = Property::kCameraPosition, .times = {0, 2}, .values = {0, 2, 5, 2, 1.5, 4}});
        stage.settings = full_settings("high", {{"reflections", design}, {"shadow_map_size", "64"}});
        for (const Uint2 size : {Uint2(1, 1), Uint2(3, 5), Uint2(37, 23)}) {
            stage.view.size = size;
            CHECK(range_of(stage.render(size.x < 4 ? 4 : 64)).y > 0);
        }
    }
}

TEST_CASE("a still picture does not flicker") {
    for (const char* design : {"composite", "lobe"}) {
        Stage stage(Sides::kReference);
        build_yard(stage.scene);
        stage.scene.tracks.clear();
        stage.scene.materials[0].roughness = 0.25f;
        stage.settings = full_settings("high", {{"reflections", design}});
        stage.view.size = {128, 72};
        stage.render(40);
        for (uint frame = 0; frame < 4; ++frame) {
            const auto before = stage.twins.read_texels(kDisplayBuffer);
            stage.render();
            const auto after = stage.twins.read_texels(kDisplayBuffer);
            double change = 0;
            for (std::size_t i = 0; i < after.size(); ++i) change += std::abs(after[i].y - before[i].y);
            CHECK(change / static_cast<double>(after.size()) < 0.5 / 255);
        }
    }
}

TEST_CASE("edges converge on their coverage, at rest and in motion") {
    for (const double speed : {0.0, 1.3}) {
        Stage stage(Sides::kReference);
        add_glowing(stage.scene, {{-1.5f, -1, 0}, {1, -1.3f, 0}, {0.2f, 1.6f, 0}});
        stage.scene.materials[0].base_color = {0.1f, 0.1f, 0.1f, 1};
        stage.scene.tracks = {{.times = {0, 1}, .values = {0, 0, 0, speed, 0, 0}}};
        stage.settings.temporal = true;
        const auto resolved = stage.render(40);
        stage.settings.temporal = false;
        stage.view.time -= 1.0 / 60;
        const auto exact = converged(stage, "lit", 64);
        // Resampling softens a moving edge, but moves no light.
        CHECK(relative_error(resolved, exact) < (speed > 0 ? 1 : 0.5) * relative_error(stage.render(), exact));
        CHECK(mean_in(stage, resolved, {}, stage.view.size) ==
              doctest::Approx(mean_in(stage, exact, {}, stage.view.size)).scale(0).epsilon(0.02));
    }
}

}  // namespace
}  // namespace twinlight::test

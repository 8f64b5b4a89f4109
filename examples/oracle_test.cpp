// Twinlight as the oracle in a project's own test: does this machine's GPU render our scene as the reference does?
#define DOCTEST_CONFIG_IMPLEMENT_WITH_MAIN
#include <doctest/doctest.h>
#include <twinlight/import.h>
#include <twinlight/twinlight.h>

TEST_CASE("the GPU renders the model with the reference's bits") {
    twinlight::Scene scene = twinlight::load_scene(MODEL).scene;
    scene.render.profile = "low";

    const twinlight::Comparison result = twinlight::compare_backends(scene, {.size = {{64, 48}}, .frames = 2});
    CHECK_MESSAGE(result.identical, result.message);
}

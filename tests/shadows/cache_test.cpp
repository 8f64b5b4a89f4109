// Cached shadows must have the bits of shadows drawn afresh.
#include <doctest/doctest.h>

#include <random>

#include "common/frame/casters.h"
#include "common/math/vector.h"
#include "tests/support/scenes.h"

namespace twinlight::test {
namespace {

std::uint64_t reused_after(Stage& stage, uint frames) {
    stage.render(frames);
    return counter(stage.twins.plan(), "shadow_maps_reused");
}

TEST_CASE("the sun's depth is cached from 49,152 stationary indices on, or with a static world, but not in mobile") {
    for (const std::size_t indices : {kLeastCachedIndices - 3, kLeastCachedIndices}) {
        Stage stage(Sides::kReference);
        stage.scene.sun.intensity = 1;
        std::vector<Float3> corners;
        while (corners.size() < indices) corners.insert(corners.end(), {{0, 0, 0}, {0.1f, 0, 0}, {0, 0, 0.1f}});
        add_mesh(stage.scene, triangle_soup(corners), add_material(stage.scene, {}));
        CHECK(reused_after(stage, 2) == (indices == 49152 ? 4 : 0));
        stage.scene.objects[0].static_world = true;
        ++stage.scene.revisions.objects;
        CHECK(reused_after(stage, 2) == 4);
        stage.settings = make_settings("mobile");
        CHECK(reused_after(stage, 2) == 0);
    }
}

TEST_CASE("only the footprints of moving casters are restored, and a secondary view costs the cache") {
    Stage stage;
    build_yard(stage.scene);
    stage.scene.lights.clear();
    stage.scene.objects[0].static_world = true;
    stage.render();
    const std::uint64_t all_triangles = counter(stage.twins.plan(), "shadow_triangles_drawn");
    CHECK(reused_after(stage, 3) == 4);
    CHECK(counter(stage.twins.plan(), "shadow_triangles_drawn") < all_triangles / 10);
    CHECK(counter(stage.twins.plan(), "shadow_texels_restored") > 0);
    CHECK(counter(stage.twins.plan(), "shadow_texels_restored") < 256 * 256);
    stage.twins.run(
        stage.planner.plan(stage.scene, stage.settings, {.id = 1, .kind = ViewKind::kSecondary, .size = {8, 8}}));
    CHECK(reused_after(stage, 1) == 0);
}

/// Makes the same random edit to whichever stage it is given.
void edit(Stage& stage, uint seed) {
    std::mt19937 random(seed);
    const auto pick = [&](std::size_t count) { return static_cast<uint>(random() % count); };
    const auto spread = [&] { return pick(2001) / 1000.0 - 1; };
    Scene& scene = stage.scene;
    const uint index = 1 + pick(scene.objects.size() - 1);
    Node& node = scene.nodes[scene.objects[index].node];
    Material& material = scene.materials[scene.objects[index].material];
    switch (pick(24)) {
    case 0: node.pose.position += Double3{spread(), 0, spread()}; break;
    case 1: node.visible = !node.visible; break;
    case 2:
        add_part(scene, static_cast<Shape>(pick(4)), {2 * spread(), 1, 2 * spread()}, {0.5, 0.5, 0.5},
                 add_material(scene, {}));
        break;
    case 3:
        if (scene.objects.size() > 3) scene.objects.erase(scene.objects.begin() + index);
        break;
    case 4:
        scene.meshes[scene.objects[index].mesh] = unit_mesh(static_cast<Shape>(pick(4)));
        ++scene.revisions.meshes;
        return;
    case 5:
        material.alpha_mode = static_cast<AlphaMode>(pick(3));
        material.alpha_cutoff = static_cast<float>(pick(10)) / 9;
        material.double_sided = pick(2) == 0;
        material.maps = {{.image = pick(2)}};
        ++scene.revisions.materials;
        return;
    case 6:
        scene.images[pick(2)] = std::make_shared<const Image>(
            Image{.width = 2, .height = 2, .texels = {pick(~0u), pick(~0u), pick(~0u), pick(~0u)}});
        ++scene.revisions.materials;
        return;
    case 7: scene.objects[index].mobility = static_cast<Mobility>(pick(3)); break;
    case 8: scene.sun.direction = unit(Float3(Double3{spread(), -1, spread()})); return;
    case 9: scene.camera.position += Double3{spread(), 0, spread()} * (pick(2) == 0 ? 0.01 : 1.0); return;
    case 10: stage.view.size = {16 + pick(32), 16 + pick(32)}; return;
    case 11:
        stage.twins.run(stage.planner.plan(scene, stage.settings,
                                           {.id = 1,
                                            .kind = ViewKind::kSecondary,
                                            .size = {8, 8},
                                            .time = 0.5,
                                            .camera = Camera{.position = {4, 2, spread()}}}));
        return;
    case 12:
        scene.lights[0].position.x += spread();
        ++scene.revisions.lights;
        return;
    default: return;
    }
    ++scene.revisions.objects;
}

TEST_CASE("through random edits, cache on and off give the same bits on every frame") {
    std::uint64_t restored = 0;
    for (uint seed = 0; seed < 12; ++seed) {
        CAPTURE(seed);
        Stage cached(seed == 0 ? Sides::kAll : Sides::kReference);
        Stage fresh(Sides::kReference);
        fresh.settings.shadow_cache = false;
        fresh.view.refresh_shadows = true;
        for (Stage* stage : {&cached, &fresh}) {
            build_yard(stage->scene);
            stage->scene.objects[0].static_world = true;
            stage->scene.images.assign(
                2, std::make_shared<const Image>(Image{.width = 2, .height = 1, .texels = {~0u, 0}}));
        }
        for (uint frame = 0; frame < 60; ++frame) {
            CAPTURE(frame);
            edit(cached, seed * 1000 + frame);
            edit(fresh, seed * 1000 + frame);
            REQUIRE(cached.render() == fresh.render());

            for (const char* maps : {"sun_shadow_maps", "local_shadow_maps"}) {
                const auto bytes = cached.twins.read_bytes(maps);
                REQUIRE(std::memcmp(bytes.data(), fresh.twins.read_bytes(maps).data(), bytes.size()) == 0);
            }
            restored += counter(cached.twins.plan(), "shadow_texels_restored");
        }
    }
    CHECK(restored > 0);
}

}  // namespace
}  // namespace twinlight::test

// Both designs of reflection, and the faults that screen-space reflections are known for.
#include <doctest/doctest.h>

#include <algorithm>
#include <cmath>

#include "common/frame/camera.h"
#include "common/shading/projection.h"
#include "tests/support/truths.h"

namespace twinlight::test {
namespace {

constexpr std::array kDesigns = {"composite", "lobe"};

/// A metal floor, seen from a metre above it. Object 0 and material 0 are the floor's.
struct MirrorStage : Stage {
    MirrorStage(const char* design, float roughness) : Stage(Sides::kReference) {
        settings = full_settings(
            "high", {{"reflections", design}, {"ambient_occlusion", "false"}, {"indirect_light", "false"}});
        add_ground(scene, 400, mirror_material(roughness));
        scene.camera = {.position = {0, 1, 4}, .target = {0, 0.2, 0}};
        view.size = {96, 72};
    }

    uint add_panel(const Double3& centre, const Double3& size) {
        return add_part(scene, Shape::kBox, centre, size,
                        add_material(scene, {.base_color = {0, 0, 0, 1}, .roughness = 1, .emissive = Float3(1)}));
    }

    double total(const std::vector<Float4>& picture) const { return mean_in(*this, picture, {}, view.size); }
};

TEST_CASE("a mirror floor's confident hits land within a pixel of where they should") {
    for (const char* design : kDesigns) {
        CAPTURE(std::string(design));
        MirrorStage stage(design, 0);
        stage.settings.temporal = false;
        stage.view.size = {192, 144};
        // The wall is a ramp in red and green, so a traced colour says which pixel was hit.
        stage.add_panel({0, 2, -0.05}, {20, 4, 0.1});
        std::vector<uint> ramp(std::size_t{256} * 256);
        for (uint i = 0; i < ramp.size(); ++i) ramp[i] = 0xff000000 | i;
        stage.scene.images = {std::make_shared<const Image>(Image{.width = 256, .height = 256, .texels = ramp})};
        stage.scene.materials[1].maps = {{.kind = kMapEmissive}};
        const auto picture = stage.render(3);
        const auto traced = stage.twins.read_texels(design == kDesigns[0] ? "reflection_traced" : "ssr_reflection");
        const auto points = world_points(stage);
        const View view = make_view(make_lens(stage.scene.camera, stage.view.size, 1), {}, 1, 1);
        uint confident = 0;
        uint right = 0;
        for (std::size_t i = 0; i < traced.size(); ++i) {
            if (traced[i].w < 0.9f) continue;
            const Double3 way = (points[i] - stage.scene.camera.position) * Double3(1, -1, 1);
            const Int2 expected =
                to_int(project(view, view_from_world(view, Float3(points[i] - way * (points[i].z / way.z)))));
            bool found = false;
            for (uint near = 0; near < 9; ++near) {
                const Uint2 at =
                    Uint2(clamp(expected + Int2(Uint2(near % 3, near / 3)) - 1, Int2(0), Int2(stage.view.size) - 1));
                found = found || norm(xy(picture[stage.index(at.x, at.y)]) - xy(traced[i])) < 0.001f;
            }
            ++confident;
            right += found ? 1 : 0;
        }
        CHECK(confident > 3000);
        CHECK(right >= 0.95 * confident);
    }
}

TEST_CASE("reflections follow the truth along a ramp of roughness") {
    for (const char* design : kDesigns) {
        for (const float roughness : {0.05f, 0.15f, 0.25f, 0.35f, 0.44f}) {
            CAPTURE(std::string(design));
            CAPTURE(roughness);
            MirrorStage stage(design, roughness);
            stage.add_panel({0, 0.6, 0}, {1.5, 1.2, 0.1});
            stage.view.channel = "reflection";
            stage.render(16);
            const auto reflection = converged(stage, "reflection", 48);
            const auto truth = picture_of(truth_of(stage, 256, 1, true).reflection);
            // Against black, holding the history to its few rays' spread cuts off the faint tail of a wide lobe.
            const double tolerance = design == kDesigns[0] ? 0.2 : 0.12 + 0.7 * roughness;
            CHECK(relative_error(reflection, truth) < tolerance);
        }
    }
}

TEST_CASE("a ray that leaves the screen keeps the environment, so a furnace has no black edge") {
    for (const char* design : kDesigns) {
        for (const float roughness : {0.0f, 0.3f, 0.55f}) {
            CAPTURE(std::string(design));
            CAPTURE(roughness);
            MirrorStage stage(design, roughness);
            stage.scene.materials[0].base_color = Float4(1);
            stage.scene.environment.color = Float3(1);
            add_part(stage.scene, Shape::kBox, {0, 2, -1}, {30, 4, 0.1}, add_material(stage.scene, {.roughness = 1}));
            const Float2 range = range_of(stage.render(8));
            CHECK(range.x > 0.97f);
            CHECK(range.y < 1.03f);
        }
    }
}

TEST_CASE("a rough reflection spreads along both axes as the truth's does") {
    const auto spread = [](const Stage& stage, const std::vector<Float4>& picture) {
        Double3 moments_x;
        Double3 moments_y;
        for (uint y = 0; y < stage.view.size.y; ++y) {
            for (uint x = 0; x < stage.view.size.x; ++x) {
                moments_x += Double3(1, x, x * x) * picture[stage.index(x, y)].y;
                moments_y += Double3(1, y, y * y) * picture[stage.index(x, y)].y;
            }
        }
        const auto deviation = [](const Double3& m) { return std::sqrt(m.z / m.x - m.y * m.y / (m.x * m.x)); };
        return deviation(moments_x) / deviation(moments_y);
    };
    for (const char* design : kDesigns) {
        CAPTURE(std::string(design));
        MirrorStage stage(design, 0.3f);
        stage.scene.camera.position = {0, 2, 3};
        stage.add_panel({0, 0.6, 0}, {0.5, 0.5, 0.05});
        CHECK(
            spread(stage, converged(stage, "reflection", 64)) ==
            doctest::Approx(spread(stage, picture_of(truth_of(stage, 256, 1, true).reflection))).scale(0).epsilon(0.2));
    }
}

TEST_CASE("a reflection keeps its length at any distance") {
    for (const char* design : kDesigns) {
        for (const double scale : {1.0, 4.0, 16.0}) {
            CAPTURE(std::string(design));
            CAPTURE(scale);
            MirrorStage stage(design, 0);
            stage.scene.camera = {.position = {0, scale, 4 * scale}};
            stage.add_panel({0, 0.75 * scale, 0}, {2 * scale, 1.5 * scale, 0.1});
            const auto length = [&](const std::vector<Float4>& picture) {
                return mean_in(stage, picture, {44, 0}, {52, 72}) * 72;
            };
            const double expected = length(picture_of(truth_of(stage, 16, 1, true).reflection));
            CHECK(expected > 15);
            CHECK(std::abs(length(converged(stage, "reflection")) - expected) < 0.15 * expected);
        }
    }
}

TEST_CASE("neither a mover, its reflection nor what it uncovers leaves a trail") {
    for (const char* design : kDesigns) {
        for (const float roughness : {0.0f, 0.25f}) {
            CAPTURE(std::string(design));
            CAPTURE(roughness);
            MirrorStage stage(design, roughness);
            const uint panel = stage.add_panel({-1, 0.5, 0}, {0.8, 1, 0.1});
            stage.scene.tracks = {
                {.target = stage.scene.objects[panel].node, .times = {0.5, 0.7}, .values = {-1, 0.5, 0, 2, 0.5, 0}}};
            const Uint2 low(26, 20);
            const Uint2 high(38, 52);
            const double contrast = mean_in(stage, stage.render(30), low, high);
            CHECK(contrast > 0.5);
            CHECK(mean_in(stage, stage.render(30), low, high) < 0.05 * contrast);
        }
    }
}

TEST_CASE("composite reflections fade from roughness 0.45 to 0.6, and are capped at 32") {
    const auto traced = [](float roughness, float glow) {
        MirrorStage stage("composite", roughness);
        stage.add_panel({0, 1, 0}, {4, 2, 0.1});
        stage.scene.materials[1].emissive = Float3(glow);
        stage.render();
        return std::ranges::max(stage.twins.read_texels("reflection_traced"), {}, &Float4::w);
    };
    CHECK(traced(0.449f, 1).w == 1);
    CHECK(traced(0.525f, 1).w == doctest::Approx(0.5).epsilon(0.01));
    CHECK(traced(0.6f, 1).w == 0);
    CHECK(traced(0, 1000).y == 32);
}

TEST_CASE("a lobe ray says whether it hit, missed or is a mirror's") {
    for (const float roughness : {0.09f, 0.11f}) {
        MirrorStage stage("lobe", roughness);
        stage.add_panel({0, 1, 0}, {2, 2, 0.1});
        stage.render(2);
        std::array<uint, 3> kinds{};
        for (const Float4& ray : stage.twins.read_texels("ssr_rays")) {
            ++kinds[ray.w > 0 ? 0 : ray.w < 0 ? 1 : 2];
            if (ray.w == 0) REQUIRE(ray == Float4());
            if (ray.w > 0) REQUIRE((xy(ray) == floor(xy(ray)) && ray.w <= 1));
            if (ray.w < 0) REQUIRE((ray.w == -1 && largest(abs(Float3(xy(ray), 0))) <= 1));
            if (ray.w != 0) REQUIRE((roughness < 0.1f ? ray.z == 15 : ray.z < 15));
        }
        CHECK(std::ranges::min(kinds) > 100);
    }
}

TEST_CASE("the lobe's share is scaled by intensity and handed over above the cutoff") {
    const auto share = [](float intensity, float cutoff) {
        MirrorStage stage("lobe", 0.05f);
        stage.add_panel({0, 1, 0}, {4, 2, 0.1});
        stage.settings.reflection_intensity = intensity;
        stage.settings.reflection_roughness_cutoff = cutoff;
        stage.render(2);
        return std::ranges::max(stage.twins.read_texels("ssr_reflection"), {}, &Float4::w).w;
    };
    CHECK(share(1, 0.06f) == 1);
    CHECK(share(0.25f, 0.06f) == 0.25f);
    CHECK(share(1, 0) == doctest::Approx(0.5).epsilon(0.01));
}

TEST_CASE("a lobe ray ends as a miss 2,048 pixels from its origin") {
    MirrorStage stage("lobe", 0);
    stage.view.size = {4, 4000};
    stage.scene.camera = {.position = {0, 1, 1.5}, .target = {0, 0.2, 0}, .fov_degrees = 100};
    stage.add_panel({0, 5, 0}, {4, 10, 0.1});
    stage.render(2);
    float longest = 0;
    for (const Float4& ray : stage.twins.read_texels("ssr_rays"))
        longest = ray.w > 0 ? max(longest, abs(ray.y)) : longest;
    CHECK(longest > 1900);
    CHECK(longest <= 2048);
}

}  // namespace
}  // namespace twinlight::test

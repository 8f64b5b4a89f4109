#include <algorithm>
#include <cmath>

#include "compare/random_assets.h"
#include "compare/random_scene.h"
#include "tests/library/helpers.h"

namespace twinlight::test {
namespace {

Texels first_picture(const Scene& scene, const ViewRequest& view) {
    Renderer renderer(scene, kOnReference);
    renderer.render(view);
    return renderer.read(kOutputBuffer);
}

void check_edits_leave_no_trace(Scene scene, uint seed, const RendererOptions& options) {
    CAPTURE(seed);
    Renderer renderer(std::move(scene), options);
    Random random(seed);
    ViewRequest view = kSmallView;
    for (int frame = 0; frame < 12; ++frame) {
        for (uint edits = random.below(8); edits > 0; --edits) edit_at_random(renderer.edit(), random);
        view.time += 1.0 / 60;
        renderer.render(view);
    }
    Renderer fresh(rebuilt(renderer.edit()), kOnReference);
    // The second frame shows a history that outlived the reset.
    for (const bool reset : {true, false}) {
        view.reset_history = reset;
        renderer.render(view);
        fresh.render(view);
        CHECK(fresh.read(kOutputBuffer).bytes == renderer.read(kOutputBuffer).bytes);
    }
}

TEST_CASE("after random edits and a reset, the picture is that of the scene built from scratch") {
    const char* const wanted = std::getenv("TWINLIGHT_EDIT_SEEDS");
    for (uint seed = 0; seed < (wanted != nullptr ? std::stoul(wanted) : 6); ++seed)
        check_edits_leave_no_trace(seed % 2 == 0 ? yard("high") : random_scene(seed), seed, kOnReference);
}

TEST_CASE("tables that grow on the GPU keep what they held") {
    Renderer renderer(yard(), kOnGpu);
    SceneEditor& edit = renderer.edit();
    Random random(1);
    for (uint step = 0; step < 3; ++step) {
        const auto material = edit.add(Material{.maps = {{.image = edit.add(random_image(random))}}});
        edit.place(edit.add(*unit_mesh(static_cast<Shape>(step + 1))), material, {.position = {step - 1.0, 1, 0}});
        renderer.render({.size = kSmallView.size, .reset_history = true});
    }
    CHECK(same_picture(first_picture(rebuilt(edit), kSmallView), renderer.read(kOutputBuffer).bytes));
}

TEST_CASE("an edit uploads what it adds, and not the rest of the scene") {
    Renderer renderer(yard(), kOnReference);
    SceneEditor& edit = renderer.edit();
    edit.add(Image{.width = 512, .height = 512, .texels = std::vector<uint>(512 * 512)});
    edit.add(terrain_mesh(std::vector<float>(128 * 128), 128, Float3(1)));
    const auto uploaded = [&] { return renderer.render(kSmallView).uploaded_bytes; };
    CHECK(uploaded() > 2'000'000);
    uploaded();
    const std::size_t little = uploaded() + 8000;

    const auto mesh = edit.add(*unit_mesh(Shape::kWedge));
    CHECK(uploaded() < little);
    const auto image = edit.add(Image{.width = 4, .height = 4, .texels = std::vector<uint>(16)});
    CHECK(uploaded() < little);
    const auto object = edit.place(mesh, edit.add(Material{.maps = {{.image = image}}}));
    CHECK(uploaded() < little);
    edit.set(mesh, *unit_mesh(Shape::kBox));
    CHECK(uploaded() < little);
    edit.remove(object);
    edit.remove(mesh);
    CHECK(uploaded() < little);
}

TEST_CASE("a second view, and its resizing, leave the first one's bits alone") {
    Renderer alone(yard("high"), kOnReference);
    Renderer shared(yard("high"), kOnReference);
    ViewRequest mirror{.id = 3, .kind = ViewKind::kSecondary, .camera = Camera{.position = {-3, 1, 0}}};
    for (uint frame = 0; frame < 4; ++frame) {
        move_box(alone.edit(), frame);
        move_box(shared.edit(), frame);
        alone.render(kSmallView);
        shared.render(kSmallView);
        mirror.size = {16 + frame / 2, 12};
        shared.render(mirror);
    }
    CHECK(same_picture(alone.read(kOutputBuffer), shared.read(kOutputBuffer, 0).bytes));
    CHECK(shared.read(kOutputBuffer).width == 17);

    const std::size_t with_mirror = shared.memory_bytes();
    shared.remove_view(mirror.id);
    shared.render(kSmallView);
    CHECK(shared.memory_bytes() < with_mirror);
    CHECK(shared.memory_bytes() <= alone.memory_bytes());
    CHECK_THROWS_WITH_AS(shared.read(kOutputBuffer, mirror.id), "view 3 has not been rendered", InputError);
}

TEST_CASE("a bad request costs no history") {
    Renderer plain(yard(), kOnReference);
    Renderer troubled(yard(), kOnReference);
    CHECK_THROWS_AS(troubled.read(kOutputBuffer), InputError);
    for (int frame = 0; frame < 3; ++frame) {
        plain.render(kSmallView);
        troubled.render(kSmallView);
        CHECK_THROWS_AS(troubled.render({.size = {0, 4}}), InputError);
        CHECK_THROWS_AS(troubled.render({.time = NAN}), InputError);
        CHECK_THROWS_AS(troubled.reopen({.frames_in_flight = 0}), InputError);
        CHECK_THROWS_AS(troubled.reopen({.device = "no such device"}), DeviceError);
        CHECK_THROWS_WITH_AS(troubled.read("outptu"), "there is no buffer 'outptu'; the nearest is 'output'",
                             InputError);
    }
    CHECK(same_picture(plain.read(kOutputBuffer), troubled.read(kOutputBuffer).bytes));
}

TEST_CASE("settings and exposure can change between frames") {
    Renderer renderer(yard(), kOnReference);
    renderer.render(kSmallView);
    RenderOptions options = renderer.scene().render;
    options.profile = "high";
    options.exposure = -2;
    renderer.edit().set(options);
    renderer.render(kSmallView);
    CHECK(same_picture(first_picture(renderer.scene(), kSmallView), renderer.read(kOutputBuffer).bytes));
}

TEST_CASE("a mesh made of vertices is lit as Lambert says, and its alpha is coverage") {
    Renderer renderer({.render = {.settings = {{"temporal", "false"}, {"screen_space", "false"}}},
                       .sun = {.direction = {0, 0, -1}, .intensity = 2, .shadow = false}},
                      kOnReference);
    const Float3 leaning(0, 3, 4);
    const Mesh triangle{.vertices = {make_vertex({-1, -1, 0}, leaning), make_vertex({1, -1, 0}, leaning),
                                     make_vertex({0, 1, 0}, leaning)},
                        .indices = {0, 1, 2}};
    renderer.edit().place(renderer.edit().add(triangle), renderer.edit().add(Material{.roughness = 1, .specular = 0}));
    const FrameReport report = renderer.render(kSmallView, Timing::kPasses);
    const Texels picture = renderer.read(kOutputBuffer);
    CHECK(picture.value({16, 12}, 1) == doctest::Approx(2 * 0.8 / M_PI).epsilon(0.03));
    CHECK(picture.value({16, 12}, 3) == 1);
    CHECK(picture.value({0, 0}, 3) == 0);
    CHECK(std::ranges::count(report.passes, "tone_map", &PassTime::name) == 1);
    CHECK(report.frame_ms > 0);
}

TEST_CASE("compare_backends passes only what it has compared") {
    const Comparison good = compare_backends(yard(), {.frames = 2});
    CHECK_MESSAGE(good.identical, good.message);
    CHECK(good.buffers_compared > 10);

    const Comparison blank = compare_backends({.render = {.size = {8, 8}, .profile = "low"}}, {.frames = 1});
    CHECK_FALSE(blank.identical);
    CHECK(blank.message.find("blank") != std::string::npos);
    CHECK_THROWS_AS(compare_backends(yard(), {.device = "no such device"}), DeviceError);
}

TEST_CASE("a changed constant in a shader is found in a live frame") {
    // One half, where the tone map's rounding to bytes adds it.
    ShaderSet shaders = built_in_shaders();
    Spirv& module = shaders.at("tone_map");
    REQUIRE(std::ranges::count(module, std::bit_cast<uint>(0.5f)) > 0);
    std::ranges::replace(module, std::bit_cast<uint>(0.5f), std::bit_cast<uint>(0.25f));

    Renderer renderer(yard(), kOnGpu);
    renderer.render(kSmallView);
    CHECK(renderer.verify(kSmallView).identical);
    renderer.reopen({.shaders = std::make_shared<const ShaderSet>(std::move(shaders))});
    renderer.render(kSmallView);
    const Comparison result = renderer.verify(kSmallView);
    CHECK_FALSE(result.identical);
    CHECK(result.faulty_passes == std::vector<std::string>{"tone_map"});
    REQUIRE_FALSE(result.differences.empty());
    CHECK(result.differences.back().buffer == kDisplayBuffer);
}

}  // namespace
}  // namespace twinlight::test

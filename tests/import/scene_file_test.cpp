#include <fmt/core.h>

#include <algorithm>
#include <map>
#include <numbers>

#include "common/math/packing.h"
#include "common/scene/shapes.h"
#include "common/scene/snapshot.h"
#include "common/scene/validate.h"
#include "scenes/files.h"
#include "scenes/pack/serial.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

Double3 place_of(const Scene& scene, std::size_t object, double time = 0) {
    return snapshot_at(scene, time).nodes[scene.objects.at(object).node].world.origin;
}

TEST_CASE("every table reaches the scene") {
    const auto [scene, warnings] = load_scene(data_file("everything.toml"));
    CHECK(scene.stud == 0.5f);
    CHECK(scene.render.size == Uint2(64, 48));
    CHECK(scene.render.frames == 3);
    CHECK(scene.render.fps == 30);
    CHECK(scene.render.exposure == 1.5f);
    const Settings settings = make_settings(scene.render.profile, scene.render.settings);
    CHECK((settings.profile == "low" && settings.soft_shadows && settings.shadow_distance == 40));
    CHECK(settings.reflections == Reflections::kLobe);

    const Snapshot later = snapshot_at(scene, 1);
    CHECK(later.camera.position == Double3(2, 2, 12));
    CHECK(later.camera.target == Double3(0, 1, 0));
    CHECK(later.camera.fov_degrees == 50);
    CHECK(later.sun.intensity == 3);
    CHECK(scene.environment.color * scene.environment.intensity == Float3(0.5f));
    CHECK(scene.environment.rotation_degrees == 90);

    const Object& wedge = scene.objects.at(0);
    CHECK(scene.meshes[wedge.mesh] == unit_mesh(Shape::kWedge));
    CHECK(scene.nodes[wedge.node].pose.scale == Double3(1, 2, 3));
    CHECK(wedge.layers == 0x80000001u);
    CHECK(wedge.mobility == Mobility::kMoving);
    CHECK(scene.materials[wedge.material].base_color == Float4(0.75f, 0.125f, 0.125f, 1));
    CHECK(place_of(scene, 1) == Double3(-2, 10, -2));
    CHECK(place_of(scene, 4) == Double3(2, 10, 2));

    CHECK((scene.lights.at(0).type == LightType::kRect && scene.lights[0].shadow && scene.lights[0].range == 8));
    CHECK(scene.lights[0].size == Float2(2, 1));
    CHECK(scene.probes.at(0).position == Double3(0, 1, 0));
    CHECK((scene.volumes.at(0).cells_x == 4 && scene.volumes[0].cells_y == 2 && scene.volumes[0].cells_z == 3));
    REQUIRE(warnings.size() == 1);
    CHECK_MENTIONS(warnings[0], "one directional light");
}

TEST_CASE("terrain follows its heightmap and belongs to the static world") {
    const Scene scene = load_text("[terrain]\nheightmap = 'ramp.png'\nsize = [20, 2, 10]").scene;
    const Mesh& mesh = *scene.meshes.at(0);
    CHECK(scene.objects.at(0).static_world);
    CHECK(mesh.indices.size() == 12);
    CHECK(near(mesh.vertices.front().position, {-10, 0, -5}));
    CHECK(near(mesh.vertices.back().position, {10, 2, 5}));
    CHECK(near(unpack_direction(mesh.vertices[1].normal), unit({-2, 20, 0})));
}

TEST_CASE("shapes are closed, face outwards and have tangents that follow their texture coordinates") {
    const std::array volumes = {1.0, std::numbers::pi / 6, std::numbers::pi / 4, 0.5};
    for (uint shape = 0; shape < volumes.size(); ++shape) {
        CAPTURE(shape);
        const Mesh& mesh = *unit_mesh(static_cast<Shape>(shape));
        CHECK(bounds_of(mesh).low == Double3(-0.5));
        CHECK(bounds_of(mesh).high == Double3(0.5));
        std::map<std::array<float, 6>, int> edges;
        double volume = 0;
        float worst = 1;
        for (std::size_t i = 0; i < mesh.indices.size(); ++i) {
            const auto corner = [&](std::size_t k) { return mesh.vertices[mesh.indices[i / 3 * 3 + (i + k) % 3]]; };
            const Float3 p = corner(0).position, q = corner(1).position, r = corner(2).position;
            ++edges[{p.x, p.y, p.z, q.x, q.y, q.z}];
            --edges[{q.x, q.y, q.z, p.x, p.y, p.z}];
            volume += dot3(p, cross3(q, r)) / 18;
            const Float2 a = corner(1).uv - corner(0).uv, b = corner(2).uv - corner(0).uv;
            const Float3 along_u = unit(((q - p) * b.y - (r - p) * a.y) * sign_of(cross2(a, b)));
            const Float3 against_v = unit(((q - p) * b.x - (r - p) * a.x) * sign_of(cross2(a, b)));
            const Float3 normal = unpack_direction(corner(0).normal), tangent = unpack_direction(corner(0).tangent);
            worst = std::min({worst, dot3(normal, unit(cross3(q - p, r - p))), dot3(tangent, along_u),
                              dot3(cross3(normal, tangent), against_v)});
        }
        CHECK(std::ranges::all_of(edges, [](const auto& edge) { return edge.second == 0; }));
        CHECK(volume / volumes[shape] == doctest::Approx(1).epsilon(0.003));
        CHECK(worst > 0.98f);
    }
}

TEST_CASE("every value of a material can be set, and one file can be both colour and data") {
    std::string text = "[material.all]\nalpha_mode = 'blend'\nior = 2\niridescence_ior = 2\n";
    const Material defaults;
    for_each_value(defaults, [&](std::string_view name, const auto& value, const Interval& interval) {
        std::string numbers;
        for_each_component(value, [&](float /*component*/) { numbers += numbers.empty() ? "0.25" : ", 0.25"; });
        if (interval.holds(0.25))
            text += fmt::format("{} = {}\n", name, sizeof value > 4 ? "[" + numbers + "]" : numbers);
    });
    text +=
        "base_color_texture = 'rgba.png'\nsheen_color_texture = 'rgba.png'\nuv_scale = 4\n"
        "normal_texture = { file = 'rgba.png', scale = [2, 3], offset = [0.5, 0], wrap = 'mirror' }";
    const Scene scene = load_text(text).scene;
    const Material& material = scene.materials.at(0);
    for_each_value(material, [&](const char* /*name*/, const auto& value, const Interval& interval) {
        for_each_component(value, [&](float component) { CHECK(component == (interval.holds(0.25) ? 0.25f : 2)); });
    });
    CHECK(material.alpha_mode == AlphaMode::kBlend);
    REQUIRE((scene.images.size() == 2 && material.maps.size() == 3));
    const TextureMap& normal = material.maps[1];
    CHECK(material.maps[0].u_from_uv == Float3(4, 0, 0));
    CHECK((scene.images[material.maps[0].image]->srgb && !scene.images[normal.image]->srgb));
    CHECK((normal.kind == kMapNormal && normal.u_from_uv == Float3(2, 0, 0.5f) && normal.wrap == Uint2(kWrapMirror)));
    CHECK(material.maps[2].kind == kMapSheenColor);
}

TEST_CASE("keys are linear, held at their ends, and switch visibility at their time") {
    const Scene scene = load_text(R"(
        [[part]]
        period = 10
        key = [{ time = 1, position = [0, 0, 0] }, { time = 2, visible = false }, { time = 3, position = [4, 0, 0] }]
        [[light]]
        type = "spot"
        position = [1, 2, 3]
        key = [{ time = 0, rotation_degrees = [0, 0, 0], intensity = 2 }, { time = 2, rotation_degrees = [0, 0, 540], intensity = 4 }]
    )")
                            .scene;
    CHECK(place_of(scene, 0, 0).x == 0);
    CHECK(place_of(scene, 0, 2.5).x == 3);
    CHECK(place_of(scene, 0, 9).x == 4);
    CHECK(place_of(scene, 0, 12.5).x == 3);
    CHECK(snapshot_at(scene, 1.99).nodes[scene.objects[0].node].visible);
    CHECK(!snapshot_at(scene, 2).nodes[scene.objects[0].node].visible);
    const Light light = snapshot_at(scene, 1).lights.at(0);
    CHECK(light.position == Double3(1, 2, 3));
    CHECK(light.intensity == 3);
    CHECK(near(light.direction, {-1, 0, 0}));
}

TEST_CASE("instances share a mesh and are placed relative to their part") {
    const Scene scene = load_text(R"(
        material.gold = { metallic = 1 }
        [[part]]
        position = [0, 5, 0]
        rotation_degrees = [0, 90, 0]
        size = 2
        static_world = true
        instances = [[1, 0, 0], { position = [0, 0, 3], size = [1, 1, 4], material = "gold" }]
    )")
                            .scene;
    REQUIRE((scene.meshes.size() == 1 && scene.objects.size() == 2));
    CHECK(near(place_of(scene, 0), {0, 5, -1}));
    CHECK(near(place_of(scene, 1), {3, 5, 0}));
    CHECK(scene.nodes[scene.objects[0].node].pose.scale == Double3(2));
    CHECK(scene.materials[scene.objects[1].material].metallic == 1);
    CHECK(scene.objects[1].static_world);
}

TEST_CASE("a model placed twice is read once, and plays only what it is asked to") {
    const Scene scene =
        load_text("[[model]]\nfile = 'blender.glb'\n[[model]]\nfile = 'blender.glb'\nanimation = 'KeyAction'").scene;
    CHECK((scene.objects.size() == 4 && scene.meshes.size() == 2 && scene.images.size() == 1));
    REQUIRE(scene.tracks.size() == 1);
    CHECK(scene.tracks[0].property == Property::kNodeWeights);
    CHECK(scene.tracks[0].target == scene.objects[2].node);
    CHECK(near(snapshot_at(scene, 0).camera.position, {0, 1, 10}));
}

TEST_CASE("a scene without a camera is framed for its shape of frame, wherever it is") {
    const TemporaryDir dir;
    const auto path = dir.write(
        "far.toml", "[[part]]\nsize = [9, 2, 1]\nposition = [100000, 0, 0]\n[[part]]\nposition = [100000, 5, 0]");
    for (const Uint2 size : {Uint2(1600, 400), Uint2(400, 400), Uint2(300, 900)}) {
        const Float2 reach = frame_reach(load_scene(path, size).scene);
        CHECK(std::max(reach.x, reach.y) == doctest::Approx(0.9).epsilon(0.01));
    }
    const Scene empty = load_text("").scene;
    CHECK(error_of([&] { validate(empty); }) == "no error");
    CHECK(empty.environment.color == Float3());
}

TEST_CASE("a light without a range reaches the whole scene") {
    const Scene scene =
        load_text("[[part]]\nposition = [50, 0, 0]\n[[light]]\nintensity = 0.01\n[[light]]\nintensity = 1000").scene;
    CHECK(scene.lights.at(0).range > 200);
    CHECK(scene.lights.at(1).range == doctest::Approx(1000));
}

TEST_CASE("files as people save them give the same scene") {
    const std::string clean = read_file(data_file("everything.toml"));
    const std::string expected = serialise(load_text(clean).scene);
    std::string windows = "\xef\xbb\xbf";
    for (const char letter : clean) windows += letter == '\n' ? " \t\r\n" : std::string(1, letter);
    windows = edited(edited(windows, "fps = 30", "\tfps\t=\t30.0"), "[64, 48]", "[64.0, 48.0,]");
    const TemporaryDir dir;
    const auto path = dir.write("mes scènes/SCÈNE 1.TOML", edited(windows, "\"blender.glb\"", R"('.\模型.GLB')"));
    std::filesystem::copy(data_file(""), path.parent_path());
    std::filesystem::rename(path.parent_path() / "blender.glb", path.parent_path() / "模型.GLB");

    struct DecimalComma : std::numpunct<char> {
        char do_decimal_point() const override { return ','; }
    };
    const std::locale locale = std::locale::global(std::locale(std::locale(), new DecimalComma));
    const auto folder = std::filesystem::current_path();
    std::filesystem::current_path(path.parent_path());
    const bool same = serialise(load_scene(path.filename()).scene) == expected;
    std::filesystem::current_path(folder);
    std::locale::global(locale);
    CHECK(same);
}

TEST_CASE("a mistake gives the file, the line and the cause") {
    const std::vector<std::pair<std::string, std::string>> mistakes = {
        {"[[light]]\nintensty = 1", "2: light[0].intensty is an unknown key; did you mean 'intensity'?"},
        {"\n[enviroment]", "2: enviroment is an unknown key; did you mean 'environment'?"},
        {"[settings]\nsoft_shadow = true", "2: settings.soft_shadow is an unknown key; did you mean 'soft_shadows'?"},
        {"[settings]\nsamples = 3", "2: settings.samples cannot be used: samples is one of 1, 4"},
        {"[light]", "1: light must be a list of tables"},
        {"[[sun]]", "1: sun must be a table"},
        {"[sun]\nintensity = '3'", "2: sun.intensity must be a number, not text"},
        {"[sun]\nintensity = nan", "2: sun.intensity must be from 0 to 1e+09, not nan"},
        {"[sun]\ndirection = [0, 0, 0]", "2: sun.direction must not be zero"},
        {"[sun]\ndirection = [0, 1]", "2: sun.direction must be a list of 3 numbers"},
        {"[sun]\nintensity = 3,5", "2: "},
        {"[sun]\ndirection = [0, 1, Ȣ]", "2: "},
        {"[[light]]\n[[light]]\nrange = -1", "3: light[1].range must be from"},
        {"[[light]]\ninner_degrees = 50", "2: light[0].inner_degrees must not be more than outer_degrees"},
        {"[[light]]\nlayers = [32]", "2: light[0].layers[0] must be a whole number from 0 to 31"},
        {"\n[camera]\nposition = [1, 1, 1]\ntarget = [1, 1, 1]", "2: camera stands on its target"},
        {"[camera]\nkey = [{ time = 0, position = [1, 0, 0] },\n{ time = 1, position = [0, 0, 0] }]",
         "3: camera.key[1] puts"},
        {"[[part]]\nkey = [{ time = 1 }, { time = 0 }]", "2: part[0].key[1].time is earlier"},
        {"[[part]]\nshape = 'cube'",
         "2: part[0].shape must be one of 'box', 'sphere', 'cylinder', 'wedge', not 'cube'"},
        {"[material.red]\n[[part]]\nmaterial = 'rde'", "3: part[0].material must be one of 'red', not 'rde'"},
        {"[material.a]\nbase_color = [255, 0, 0]", "2: material.a.base_color[0] must be from 0 to 1, not 255"},
        {"[material.a]\nnormal_texture = 'blender.glb'",
         "2: material.a.normal_texture cannot be used: it is not a PNG"},
        {"[[model]]", "1: model[0].file is missing"},
        {"[[model]]\nfile = 'gone.glb'", "2: model[0].file cannot be used: cannot read"},
        {"[[model]]\nfile = 'blender.glb'\nanimation = 7", "3: model[0].animation is 7, but there are only 2"},
        {"[environment]\nimage = '.'", "2: environment.image cannot be used: cannot read"},
        {"[environment]\nimage = 'https://example.invalid/sky.hdr'", "2: environment.image is a URL"},
        {"[[probe]]\nmin = [0, 0, 0]\nmax = [1, 0, 1]", "3: probe[0].max must be above min"},
        {"version = 2\nnovelty = 1", "1: version is 2, and this program reads version 1"},
        {"\xff\xfev", "1: the file is UTF-16"},
        {"[render]\nsize = [16385, 1]", "2: render.size[0] must be a whole number from 1 to 8192"},
        {"[[part]]\ngrid = { count = 1000, spacing = 1 }", "2: part[0].grid makes 1000000000 objects; the limit is"},
        {"[[part]]\nshape = 'sphere'\ngrid = { count = 100, spacing = 1 }",
         "3: part[0].grid makes 3968000000 triangles"},
        {"a.a.a.a.a.a.a.a.'='.a.a.a.a.a.a.a.a = 1", "1: this makes 17 parts in a dotted key"},
    };
    const TemporaryDir dir;
    std::filesystem::copy(data_file(""), dir.path());
    for (const auto& mistake : mistakes)
        CHECK_MENTIONS(error_of([&] { load_scene(dir.write("bad.toml", mistake.first)); }),
                       "bad.toml:" + mistake.second);
    CHECK_MENTIONS(error_of([&] { load_scene(dir.write("scene.obj", "")); }), "must end in .toml");
}

TEST_CASE("a key that can have no effect gets a warning") {
    const LoadedScene loaded = load_text(
        "[[light]]\nouter_degrees = 20\n[[light]]\ntype = 'spot'\nouter_degrees = 20\n[material.a]\nbase_color = [1, "
        "1, 1, 0.5]");
    REQUIRE(loaded.warnings.size() == 2);
    CHECK_MENTIONS(loaded.warnings[0], "scene.toml:2: light[0].outer_degrees has no effect unless type is 'spot'");
    CHECK_MENTIONS(loaded.warnings[1], "scene.toml:7: material.a.base_color has an alpha");
}

TEST_CASE("a name may be in any script, and a model may take a material of the scene's") {
    const Scene scene =
        load_text(
            "[material.béton_Ж]\nanisotropy_strength = 0.5\n[[model]]\nfile = 'blender.glb'\nmaterial = 'béton_Ж'\n"
            "[[part]]\nmaterial = {\n  metallic = 1,\n}")
            .scene;
    CHECK((scene.materials.size() == 2 && scene.images.empty() && scene.objects.size() == 3));
    CHECK(scene.materials[scene.objects.back().material].anisotropy == 0.5f);
}

}  // namespace
}  // namespace twinlight::test

#include "scenes/pack/pack.h"

#include <limits>

#include "common/math/noise.h"
#include "common/scene/validate.h"
#include "scenes/files.h"
#include "scenes/pack/serial.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

Scene everything() { return load_scene(data_file("everything.toml")).scene; }

std::shared_ptr<const Image> noise_image(uint width, uint height) {
    Image image{.width = width, .height = height, .srgb = true};
    for (uint i = 0; i < width * height; ++i) image.texels.push_back(scramble(i));
    return std::make_shared<const Image>(image);
}

/// A copy of a shared mesh, which takes its place in the scene.
Mesh& edit_mesh(Scene& scene, std::size_t object) {
    auto& slot = scene.meshes[scene.objects.at(object).mesh];
    const auto copy = std::make_shared<Mesh>(*slot);
    slot = copy;
    return *copy;
}

TEST_CASE("a pack gives back its scene, with images halved until they fit") {
    Scene scene = everything();
    scene.images[0] = noise_image(37, 10);
    scene.images[1] = noise_image(1, 9);
    scene.nodes[0].matrix = Transform{.origin = {1, 2, 3}};
    const TemporaryDir dir;
    write_pack(scene, kImageSideLimit.most, dir.path() / "whole.twl");
    const Scene back = load_scene(dir.path() / "whole.twl").scene;
    CHECK((serialise(back) == serialise(scene)));
    CHECK(back.images[0]->texels == scene.images[0]->texels);
    CHECK(back.nodes[0].matrix == scene.nodes[0].matrix);
    CHECK(back.tracks.back().values == scene.tracks.back().values);

    write_pack(scene, 9, dir.path() / "small.twl");
    const Scene small = read_pack(dir.path() / "small.twl");
    CHECK(small.images[0]->texels == halve(halve(*scene.images[0])).texels);
    CHECK(small.images[1]->texels == scene.images[1]->texels);
}

TEST_CASE("a version 1 pack still loads") {
    const Scene old = read_pack(data_file("version-1.twl"));
    CHECK((old.stud == 0.5f && old.render.profile == "low" && old.objects.size() == 8));
    CHECK(old.images.at(0)->texels == std::vector<uint>{0x803264c8u, 0x001e140au});
    CHECK(old.materials.at(0).clearcoat == 1);
    CHECK(old.meshes.back()->vertices.back().position == Float3(10, 2, 5));
    CHECK(old.lights.at(0).size == Float2(2, 1));
}

TEST_CASE("members that the bytes lack keep their defaults, and unknown ones are refused") {
    using namespace std::string_literals;
    const std::string only_stud = "\1\0\0\0\0\0\0\0\1\0\0\0\0\0\0\0\4\0\0\0\0\0\0\0stud\0\0\0\x40"s;
    CHECK(deserialise(only_stud).stud == 2);
    CHECK(deserialise(only_stud).render.size == RenderOptions().size);
    CHECK_MENTIONS(error_of([&] { deserialise(edited(only_stud, "stud", "haze")); }), "'haze', which needs a newer");
    CHECK_MENTIONS(error_of([&] { deserialise(only_stud + "x"); }), "bytes after");
}

TEST_CASE("no damaged or shortened pack loads") {
    const std::string whole = read_file(data_file("version-1.twl"));
    const TemporaryDir dir;
    const auto result_for = [&](std::string_view bytes) {
        return error_of([&] { read_pack(dir.write("p.twl", bytes)); });
    };
    const std::string contents = serialise(everything());
    for (std::size_t i = 0; i < whole.size(); i += i < 32 ? 1 : 101) {
        std::string damaged = whole;
        damaged[i] ^= 2;
        CHECK_MENTIONS(result_for(damaged), i < 12   ? "not a Twinlight pack"
                                            : i < 16 ? "this program reads version 1"
                                                     : "checksum");
        CHECK_MENTIONS(result_for(whole.substr(0, i)), "p.twl: ");
        CHECK_MENTIONS(error_of([&] { deserialise(contents.substr(0, i * contents.size() / whole.size())); }),
                       "end early");
    }
}

TEST_CASE("whatever a backend would follow out of range is refused, even under a right checksum") {
    constexpr float kInfinity = std::numeric_limits<float>::infinity();
    constexpr std::size_t kCrate = 5;
    constexpr std::size_t kSkinned = 6;
    const std::vector<std::pair<std::function<void(Scene&)>, std::string>> faults = {
        {[](Scene& s) { edit_mesh(s, 0).indices[0] = 1000; }, "meshes[0]: vertex 1000 does not exist"},
        {[](Scene& s) { edit_mesh(s, 0).indices.pop_back(); }, "not whole triangles"},
        {[](Scene& s) { edit_mesh(s, 0).vertices[0].position.x = kInfinity; }, "a position must be from"},
        {[](Scene& s) { edit_mesh(s, 0).second_uvs.resize(1); }, "one value for each vertex"},
        {[](Scene& s) { edit_mesh(s, kCrate).morph_targets[0].positions.clear(); }, "one offset for each vertex"},
        {[](Scene& s) { edit_mesh(s, kSkinned).influences[0].joints.w = 1; }, "joint 1 does not exist"},
        {[](Scene& s) { s.nodes[s.objects[kCrate].node].morph_weights.clear(); }, "one weight for each morph target"},
        {[](Scene& s) { s.meshes[0] = nullptr; }, "meshes[0]: it is missing"},
        {[](Scene& s) {
             s.images[0] = std::make_shared<const Image>(Image{"", 2, 2, false, {0}});
         },
         "do not match its size"},
        {[](Scene& s) { s.materials[0].maps[0].image = 99; }, "materials[0]: image 99"},
        {[](Scene& s) { s.materials[0].maps[0].kind = kMapKinds; }, "map kind"},
        {[](Scene& s) { s.materials[0].roughness = 2; }, "roughness must be from 0 to 1"},
        {[](Scene& s) { s.nodes[1].parent = 1; }, "nodes[1]: its parent must come before it"},
        {[](Scene& s) { s.nodes[1].pose.scale.x = s.nodes[2].pose.scale.x = 1e9; }, "its world transform"},
        {[](Scene& s) { s.objects[0].node = 99; }, "objects[0]: node 99"},
        {[](Scene& s) { s.objects[0].mesh = 99; }, "objects[0]: mesh 99"},
        {[](Scene& s) { s.objects[0].material = 99; }, "objects[0]: material 99"},
        {[](Scene& s) { s.objects[0].skin = 0; }, "its mesh has no joints"},
        {[](Scene& s) { s.skins[0].joints[0] = 99; }, "skins[0]: node 99"},
        {[](Scene& s) { s.lights[0].node = 99; }, "lights[0]: node 99"},
        {[](Scene& s) { s.lights[0].type = LightType{3}; }, "unknown type"},
        {[](Scene& s) { s.sun.intensity = kInfinity; }, "not finite"},
        {[](Scene& s) { s.camera.node = 99; }, "camera: node 99"},
        {[](Scene& s) { s.tracks[0].values.pop_back(); }, "tracks[0]: its values do not match"},
        {[](Scene& s) { s.tracks.back().target = 99; }, "node 99"},
        {[](Scene& s) { s.volumes[0].irradiance.resize(5); }, "does not match its resolution"},
        {[](Scene& s) { s.probes.resize(kProbeLimit.most + 1, s.probes[0]); }, "probes; the limit is"},
        {[](Scene& s) { s.render.profile = "best"; }, "unknown profile"},
    };
    const Scene good = everything();
    for (const auto& fault : faults) {
        Scene scene = good;
        fault.first(scene);
        CHECK_MENTIONS(error_of([&] { deserialise(serialise(scene)); }), fault.second);
    }
}

}  // namespace
}  // namespace twinlight::test

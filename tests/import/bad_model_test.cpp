#include <fmt/core.h>
#include <sys/stat.h>

#include <limits>

#include "common/support/hash.h"
#include "scenes/files.h"
#include "scenes/import/images.h"
#include "scenes/import/textures.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

std::string data(std::string_view name) { return read_file(data_file(name)); }

TEST_CASE("a broken model gets an error that names the element") {
    ModelWriter model;
    model.array<std::uint16_t>({0, 1, 2}, 5123, 1);
    model.array<std::uint16_t>({0, 1, 4}, 5123, 1);
    model.floats({0, 0, 0, 0, std::numeric_limits<float>::quiet_NaN(), 0, 0, 0, 0}, 3);
    model.array(std::vector<std::uint8_t>(16, 1), 5121, 4);
    model.floats({1, 0}, 1);
    model.accessor(R"({"componentType": 5126, "count": 4000000000, "type": "VEC3"})");
    const std::string good = model.json(R"(
        "nodes": [{"mesh": 0, "skin": 0, "children": [1]}, {"name": "leaf"}], "skins": [{"joints": [0, 1]}],
        "meshes": [{"primitives": [{"attributes": {"POSITION": 0, "JOINTS_0": 4, "WEIGHTS_0": 4}, "indices": 1, "material": 0}]}],
        "materials": [{"normalTexture": {"index": 0}}], "textures": [{"source": 0}], "images": [{"uri": "rgba.png"}],
        "animations": [{"samplers": [{"input": 1, "output": 3}], "channels": []}])");
    REQUIRE(model.load_json(good).scene.objects.size() == 1);

    const std::vector<std::array<std::string, 3>> faults = {
        {R"("2.0")", R"("1.0")", "asset.version must be 2.0"},
        {R"("nodes")", R"("extensionsRequired": ["KHR_texture_basisu"], "nodes")",
         "extensionsRequired[0] is KHR_texture_basisu"},
        {R"("nodes")", R"(nodes)", "parse error at line 3"},
        {R"("data.bin", "byteLength": )", R"("data.bin", "byteLength": 9)", "buffers[0] is cut short"},
        {R"("byteOffset": 0)", R"("byteOffset": 4000)", "bufferViews[0] ends at byte 4048"},
        {R"("byteOffset": 0)", R"("byteStride": 4)", "bufferViews[0].byteStride must be a whole number from 12"},
        {R"("count": 4)", R"("count": 5)", "accessors[0] ends at byte 60 of a buffer view of 48"},
        {R"("count": 4)", R"("count": -1)", "accessors[0].count must be a whole number"},
        {R"("VEC3")", R"("VEC2")", "accessors[0].type is VEC2, which does not suit its use"},
        {R"("VEC3")",
         R"("VEC3", "sparse": {"count": 3, "indices": {"bufferView": 2, "componentType": 5123}, "values": {"bufferView": 0}})",
         "accessors[0].sparse.indices names element 4 of only 4"},
        {R"("indices": 1)", R"("indices": 2)", "meshes[0].primitives[0].indices names vertex 4 of only 4"},
        {R"("POSITION": 0)", R"("POSITION": 3)", "accessors[3] element 1 must be from"},
        {R"("POSITION": 0)", R"("POSITION": 0, "NORMAL": 3)",
         "meshes[0].primitives[0].attributes.NORMAL has 3 elements for 4"},
        {R"("material": 0)", R"("material": 1)", "meshes[0].primitives[0].material is 1, but there are only 1"},
        {R"("mesh": 0)", R"("mesh": "0")", "nodes[0].mesh must be a number"},
        {R"("name": "leaf")", R"("children": [0])", "nodes[0] is in or under a cycle"},
        {R"("name": "leaf")", R"("children": [1])", "nodes[1].children[0] is node 1, which is already a child"},
        {R"("name": "leaf")", R"("scale": [1, 1e30, 1])", "nodes[1].scale[1] must be from"},
        {R"("joints": [0, 1])", R"("joints": [0])",
         "meshes[0].primitives[0].attributes names joint 1 of a skin with only 1"},
        {R"("joints": [0, 1])", R"("joints": [0, 2])", "skins[0].joints[1] is 2"},
        {R"("channels": [])", R"("channels": [{"sampler": 0, "target": {"node": 0, "path": "rotation"}}])",
         "accessors[3].type is VEC3"},
        {R"("input": 1, "output": 3}], "channels": [])",
         R"("input": 5, "output": 0}], "channels": [{"sampler": 0, "target": {"node": 0, "path": "scale"}}])",
         "animations[0].samplers[0].output has 4 elements where 2 are needed"},
        {R"("skin": 0)", R"("extensions": {"EXT_mesh_gpu_instancing": {"attributes": {"SCALE": 6}}})",
         "nodes[0] makes 4000000000 objects"},
        {"rgba.png", "oversized.png", "images[0] cannot be used: there are 60000 texels along a side"},
        {"rgba.png", "everything.toml", "images[0] cannot be used: it is not a PNG"},
        {"rgba.png", "gone.png", "images[0].uri cannot be used: cannot read"},
    };
    for (const auto& fault : faults)
        CHECK_MENTIONS(error_of([&] { model.load_json(edited(good, fault[0], fault[1])); }), "model.gltf: " + fault[2]);
}

TEST_CASE("a deep hierarchy is refused, and does not overflow the stack") {
    std::string nodes = R"("nodes": [)";
    for (int i = 1; i < 50000; ++i) nodes += fmt::format(R"({{"children": [{}]}},)", i);
    CHECK_MENTIONS(error_of([&] { ModelWriter().load(nodes + "{}]"); }), "nodes[1024] makes 1025 levels of nodes");
}

TEST_CASE("a GLB that is cut short is refused") {
    const std::string whole = data("blender.glb");
    const TemporaryDir dir;
    for (const std::size_t size : {std::size_t{6}, std::size_t{20}, whole.size() - 1})
        CHECK_MENTIONS(error_of([&] { load_scene(dir.write("cut.glb", whole.substr(0, size))); }), "cut short");
    std::string long_chunk = whole;
    long_chunk[15] = 1;
    CHECK_MENTIONS(error_of([&] { load_scene(dir.write("long.glb", long_chunk)); }), "chunk 0 runs past the end");
}

TEST_CASE("a model reads only its own data") {
    const ModelWriter model;
    const TemporaryDir& dir = model.dir();
    const auto outside = dir.write("outside.bin", model.buffer());
    for (const char* name : {"m/a b+é.bin", "m/100%.bin", "m/sub/x.bin", "m/private.key"})
        dir.write(name, model.buffer());
    std::filesystem::create_symlink(outside, dir.path() / "m/link.bin");
    REQUIRE(mkfifo((dir.path() / "m/pipe.bin").c_str(), 0600) == 0);
    const auto result_for = [&](const std::string& uri) {
        const std::string json = model.json(std::string(kSquare) + R"(, "materials": [{}])");
        return error_of([&] { load_scene(dir.write("m/model.gltf", edited(json, "data.bin", uri))); });
    };
    for (const char* uri :
         {"a%20b+%C3%A9.bin", "a b+é.bin", "100%.bin", "sub\\\\x.bin", "./sub/../sub/x.bin", " sub/x.bin\\n"})
        CHECK(result_for(uri) == "no error");
    CHECK(result_for("data:application/gltf-buffer;base64," + std::string(64, 'A')) == "no error");
    CHECK(result_for("data:;base64," + std::string(30, 'A') + "\\r\\n%41" + std::string(33, 'A')) == "no error");
    CHECK(result_for("data:application/octet-stream,%00" + std::string(47, '0')) == "no error");
    CHECK_MENTIONS(result_for("data:;base64,AA!A"), "not base64");
    CHECK_MENTIONS(result_for("https://example.invalid/data.bin"), "is a URL or an absolute path");
    CHECK_MENTIONS(result_for(outside.string()), "is a URL or an absolute path");
    CHECK_MENTIONS(result_for("private.key"), "must end in .bin");
    CHECK_MENTIONS(result_for("private.key%00.bin"), "null character");
    CHECK_MENTIONS(result_for("pipe.bin"), "not a regular file");
    for (const char* uri : {"link.bin", "%2e%2e%2foutside.bin", "../outside.bin"})
        CHECK_MENTIONS(result_for(uri), "is outside the model's folder");
    // As a build system lays them out.
    dir.write("m/model.gltf",
              edited(model.json(std::string(kSquare) + R"(, "materials": [{}])"), "data.bin", "100%.bin"));
    std::filesystem::create_directory(dir.path() / "links");
    for (const char* name : {"model.gltf", "100%.bin"})
        std::filesystem::create_symlink(dir.path() / "m" / name, dir.path() / "links" / name);
    CHECK(load_scene(dir.path() / "links/model.gltf").scene.objects.size() == 1);
    result_for("../outside.bin");
    CHECK(load_scene(dir.write("wide.toml", "[[model]]\nfile = 'm/model.gltf'\nroot = '.'")).scene.objects.size() == 1);
}

TEST_CASE("images keep their stored values, whatever their alpha, depth or gamma") {
    using Texels = std::vector<uint>;
    CHECK(decode_texture(data("rgba.png")).texels == Texels{0x803264c8u, 0x001e140au});
    CHECK(decode_texture(data("rgba.webp")).texels == Texels{0x803264c8u, 0x001e140au});
    CHECK(decode_texture(data("grey-alpha-16.png")).texels == Texels{0x40808080u, 0x00ffffffu});
    CHECK(decode_texture(data("palette.png")).texels == Texels{0x07030201u, 0xff060504u});
    CHECK(decode_texture(data("keyed-interlaced.png")).texels == Texels{0x00030201u, 0xff3264c8u});
    CHECK(decode_texture(data("grey-2-bit.png")).texels == Texels{0xff555555u, 0xffffffffu});
    CHECK(decode_panorama(data("not-finite.exr")).texels == std::vector<Float3>{{5, 2, 1}, {5, 5, 5}, {}, {}});
}

// JPEG leaves rounding to the decoder, so a library that rounds otherwise would change every golden of a textured
// scene.
TEST_CASE("JPEG decoding gives the pinned bits, even after padding") {
    const std::string file = data("checker.jpg");
    const Image image = decode_texture(file);
    CHECK(hash_bytes(std::as_bytes(std::span(image.texels))) == 0xcd809cb89ef20000u);
    CHECK(hash_bytes(std::as_bytes(std::span<const uint>(decode_texture(data("progressive.jpg")).texels))) ==
          0xa7f6e311ce9a86e5u);
    CHECK(decode_texture(edited(file, "\xff\xda", "pad\xff\xda")).texels == image.texels);
}

TEST_CASE("an image that is cut short is refused") {
    for (const char* name : {"checker.jpg", "rgba.png", "rgba.webp"}) {
        const std::string file = data(name);
        CHECK_MENTIONS(error_of([&] { decode_texture(file.substr(0, file.size() - 22)); }), "damaged or cut short");
    }
    const std::string padded = edited(data("checker.jpg"), "\xff\xda", "pad\xff\xda");
    CHECK_MENTIONS(error_of([&] { decode_texture(padded.substr(0, padded.size() - 22)); }), "damaged or cut short");
    CHECK_MENTIONS(error_of([&] { decode_panorama(data("not-finite.exr").substr(0, 380)); }), "damaged or cut short");
}

}  // namespace
}  // namespace twinlight::test

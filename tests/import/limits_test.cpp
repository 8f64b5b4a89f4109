#include <fmt/core.h>

#include "common/scene/validate.h"
#include "scenes/files.h"
#include "scenes/pack/serial.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

constexpr std::array kSceneLimits = {
    kFrameSideLimit, kFrameCountLimit, kLightLimit,          kNodeLimit,        kDepthLimit,      kObjectLimit,
    kTriangleLimit,  kVertexLimit,     kDeformedVertexLimit, kMorphTargetLimit, kJointLimit,      kKeyLimit,
    kImageSideLimit, kTexelLimit,      kProbeLimit,          kVolumeLimit,      kVolumeSideLimit, kVolumeCellLimit,
    kTextLimit,      kFileLimit,       kUnpackedLimit};

std::string repeated(std::string_view text, std::size_t count) {
    std::string all;
    for (std::size_t i = 0; i < count; ++i) all += text;
    return all;
}

std::string with_commas(std::uint64_t number) {
    return number < 1000 ? std::to_string(number) : fmt::format("{},{:03}", with_commas(number / 1000), number % 1000);
}

TEST_CASE("the manual states every limit and setting") {
    const std::string limits = read_file(source_dir() / "docs/limits.md");
    for (const Limit& limit : kSceneLimits) {
        const std::string row = fmt::format("{} | {} |", limit.what.substr(1), with_commas(limit.most));
        CHECK_MESSAGE(limits.find(row) != std::string::npos, row);
    }
    const std::string manual = read_file(source_dir() / "docs/scene-file.md");
    for (const std::string_view name : setting_names())
        CHECK_MESSAGE(manual.find(fmt::format("`{}`", name)) != std::string::npos, name);
}

// None of these files would parse, so an error about the limit shows that no parser ran.
TEST_CASE("too many lights are refused before the file is parsed") {
    const std::size_t count = kLightLimit.most + 1;
    const std::string refusal = "1048577 lights; the limit is 1048576";
    CHECK_MENTIONS(error_of([&] { load_text("not TOML\n" + repeated("[[ light ]]\n", count)); }),
                   "scene.toml:1048578: this makes " + refusal);
    CHECK_MENTIONS(error_of([&] { load_text("light = [" + repeated("{a=[]}", count)); }), refusal);
    CHECK_MENTIONS(error_of([&] { ModelWriter().load(R"("nodes": [)" + repeated(R"({{{"light"}}})", count)); }),
                   refusal);
    CHECK_MENTIONS(error_of([&] { ModelWriter().load(R"("extras": )" + repeated("[", 300)); }), "257 levels of JSON");
}

TEST_CASE("what only looks like too much is not refused") {
    const std::string dots(40, '.');
    CHECK(load_text(fmt::format("# {0}\n[[part]]\nname = \"\\\"{0}\"\n[[part]]\nname = '''\n'{0}'''", dots))
              .scene.objects.size() == 2);
    CHECK(ModelWriter().load(R"("nodes": [{"name": "\")" + repeated("[", 300) + R"("}])").scene.nodes.size() == 1);
}

TEST_CASE("totals are refused when the scene is loaded") {
    const std::string volume = "[[volume]]\nmin = [0, 0, 0]\nmax = [1, 1, 1]\nresolution = 256\n";
    CHECK_MENTIONS(error_of([&] { load_text(repeated(volume, 3)); }), "50331648 cells in all volumes");
    Scene scene = load_scene(data_file("blender.glb")).scene;
    const Object skinned = scene.objects.at(1);
    scene.objects.resize(kDeformedVertexLimit.most / scene.meshes[skinned.mesh]->vertices.size() + 3, skinned);
    CHECK_MENTIONS(error_of([&] { validate(scene); }), "skinned or morphed vertices");
}

TEST_CASE("a small pack that describes a huge scene is refused before anything is unpacked") {
    using namespace std::string_literals;
    // A frame's header that promises 32 GiB and a byte, before as many bytes as could hold that.
    const std::string header = "\x28\xb5\x2f\xfd\xe0\1\0\0\0\x08\0\0\0"s;
    CHECK_MENTIONS(error_of([&] { deserialise(header + std::string(1 << 21, '\0')); }),
                   "once it is decompressed; the limit is");
    CHECK_MENTIONS(error_of([&] { deserialise(header); }), "a size in it is wrong");
}

}  // namespace
}  // namespace twinlight::test

#include <map>

#include "common/scene/snapshot.h"
#include "tests/import/helpers.h"

namespace twinlight::test {
namespace {

std::size_t triangles_in(const Scene& scene) {
    std::size_t count = 0;
    for (const Object& object : scene.objects) count += scene.meshes[object.mesh]->indices.size() / 3;
    return count;
}

TEST_CASE("every public model and benchmark scene loads" * doctest::skip(!has_shared())) {
    // As their publishers count them.
    const std::map<std::string, std::size_t> triangles = {{"Sponza.gltf", 262204},
                                                          {"scene.glb", 99029},
                                                          {"Fox.glb", 576},
                                                          {"SimpleInstancing.glb", 1500},
                                                          {"RiggedFigure.gltf", 256}};
    std::size_t counted = 0;
    for (const char* folder : {"assets/models", "bench"}) {
        for (const auto& entry : std::filesystem::recursive_directory_iterator(shared_dir() / folder)) {
            const std::string extension = entry.path().extension().string();
            const std::string name = entry.path().filename().string();
            if (extension != ".gltf" && extension != ".glb" && extension != ".toml") continue;
            CAPTURE(name);
            const LoadedScene loaded = load_scene(entry.path());
            CHECK(triangles_in(loaded.scene) > 0);
            CHECK(loaded.warnings.empty() == (name != "AnisotropyBarnLamp.gltf" && name != "scene.glb"));
            if (!triangles.contains(name)) continue;
            CHECK(triangles_in(loaded.scene) == triangles.at(name));
            ++counted;
        }
    }
    CHECK(counted == triangles.size());
}

TEST_CASE("compressed models have the shape of their originals" * doctest::skip(!has_shared())) {
    const auto bounds = [](const std::string& name) {
        const Scene scene = load_scene(shared_dir() / "assets/models" / name).scene;
        return visible_bounds(scene, snapshot_at(scene, 0));
    };
    for (const auto& [name, form] : std::map<std::string, std::string>{
             {"Box", "Draco"}, {"RiggedFigure", "Draco"}, {"AnimatedMorphCube", "Quantized"}}) {
        const Bounds plain = bounds((std::filesystem::path(name) / "glTF-Binary" / name).concat(".glb"));
        const Bounds packed = bounds((std::filesystem::path(name) / ("glTF-" + form) / name).concat(".gltf"));
        CHECK((near(plain.low, packed.low, 0.005) && near(plain.high, packed.high, 0.005)));
    }
}

}  // namespace
}  // namespace twinlight::test

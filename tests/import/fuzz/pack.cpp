// Inputs are what follows a pack's header, since no mutation would get past its checksum.
#include "common/frame/meshlets.h"
#include "common/scene/snapshot.h"
#include "scenes/files.h"
#include "scenes/pack/serial.h"
#include "tests/import/fuzz/harness.h"

using namespace twinlight;

/// Adds uncompressed seeds, with every member that scenes now have, to the corpus folder.
extern "C" int LLVMFuzzerInitialize(int* count, char*** arguments) {
    if (*count < 2 || !std::filesystem::is_directory((*arguments)[1])) return 0;
    const std::filesystem::path corpus = (*arguments)[1];
    for (const char* name : {"everything.toml", "everything.gltf"}) {
        Scene scene = load_scene(test::data_folder() / name).scene;
        if (scene.render.auto_exposure) scene.environment = {};
        write_file(corpus / name, serialise(scene));
    }
    return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const char* bytes, std::size_t size) {
    Scene scene;
    try {
        scene = deserialise({bytes, size});
    } catch (const InputError&) {
        return 0;
    }
    visible_bounds(scene, snapshot_at(scene, 0.7));
    for (const auto& mesh : scene.meshes) build_meshlets(*mesh);
    for (const auto& image : scene.images) halve(*image);
    deserialise(serialise(scene));
    return 0;
}

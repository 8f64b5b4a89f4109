#include "scenes/import/load.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/scene/bake_key.h"
#include "common/support/parallel.h"
#include "scenes/files.h"
#include "scenes/import/defaults.h"
#include "scenes/import/gltf/model.h"
#include "scenes/import/scene_file/scene_file.h"
#include "scenes/import/volume_file.h"
#include "scenes/pack/pack.h"

namespace twinlight {
namespace {

/// A longer lens than a scene's, as for a product shot.
constexpr double kModelFovDegrees = 35;

LoadedScene import_scene(const std::filesystem::path& path, bool bare_model, std::optional<Uint2> size) {
    Assembly assembly;
    if (bare_model) {
        assembly.scene.camera.fov_degrees = kModelFovDegrees;
        gltf::Model model(path, path.parent_path(), assembly);
        model.place({.animations = model.compatible_animations()});
    } else {
        read_scene_file(path, assembly);
    }
    LoadedScene loaded = assembly.finish();
    Scene& scene = loaded.scene;
    if (size) scene.render.size = *size;
    naming(path, [&] { validate(scene); });
    choose_ranges(scene);
    if (!assembly.has_camera) {
        frame_scene(scene);
        if (!kAnyValue.holds(length(scene.camera.position)))
            throw InputError(fmt::format("{}: the scene is too large to frame", path.string()));
    }
    if (bare_model) stage_model(scene);
    read_volume_files(scene);
    for (const Volume& volume : scene.volumes) validate_entry(scene, &volume);
    std::ranges::move(stale_bake_warnings(scene), std::back_inserter(loaded.warnings));
    return loaded;
}

}  // namespace

LoadedScene load_scene(const std::filesystem::path& path, std::optional<Uint2> size) {
    const ExactFloatingPoint exact;
    const std::string extension = extension_of(path);
    if (extension == ".twl") {
        Scene scene = read_pack(path);
        if (size) scene.render.size = *size;
        std::vector<std::string> warnings = stale_bake_warnings(scene);
        return {std::move(scene), std::move(warnings)};
    }
    if (extension != ".toml" && extension != ".gltf" && extension != ".glb")
        throw InputError(
            fmt::format("{} is not a scene: its name must end in .toml, .gltf, .glb or .twl", path.string()));
    try {
        return import_scene(path, extension != ".toml", size);
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{}: there is not enough memory to load it", path.string()));
    }
}

}  // namespace twinlight

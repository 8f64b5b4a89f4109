// Reads any scene that users can name: a scene file, a glTF file or a pack.
#pragma once

#include <filesystem>

#include "common/scene/scene.h"

namespace twinlight {

struct LoadedScene {
    Scene scene;
    std::vector<std::string> warnings;  ///< Optional things in the files that were left out.
};

/// `size` replaces the scene's frame size, before a scene without a camera is framed to suit it.
/// Throws InputError, naming the file, the line or element, and the cause.
LoadedScene load_scene(const std::filesystem::path& path, std::optional<Uint2> size = {});

}  // namespace twinlight

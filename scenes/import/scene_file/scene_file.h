// The TOML scene file. docs/scene-file.md lists its tables and keys.
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight {

void read_scene_file(const std::filesystem::path& path, Assembly& assembly);

}  // namespace twinlight

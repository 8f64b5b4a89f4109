// The tables that light a scene: [environment], [sun], [[light]], [[probe]] and [[volume]].
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight::scene_file {

void read_lighting(const DocumentField& root, const std::filesystem::path& folder, Assembly& assembly);

}  // namespace twinlight::scene_file

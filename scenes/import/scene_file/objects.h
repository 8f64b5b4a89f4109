// The tables that add things to see: [[part]], [[model]] and [terrain].
#pragma once

#include "scenes/import/assembly.h"

namespace twinlight::scene_file {

/// Reads [material] too. Objects come in the order parts, models, terrain.
void read_objects(const DocumentField& root, const std::filesystem::path& folder, Assembly& assembly);

}  // namespace twinlight::scene_file

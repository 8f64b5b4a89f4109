// A prepared scene as one file, which needs no importer to read.
#pragma once

#include <filesystem>

#include "common/scene/scene.h"

namespace twinlight {

/// Images are stored no larger than `max_texture_size`, which renders the same bits as that setting does.
void write_pack(const Scene& scene, uint max_texture_size, const std::filesystem::path& path);

/// Throws InputError unless the file is whole and every index in it is in range.
Scene read_pack(const std::filesystem::path& path);

}  // namespace twinlight

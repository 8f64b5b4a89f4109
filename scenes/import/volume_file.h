// Baked irradiance volumes on disk: the line "twinlight-volume 1 X Y Z KEY CHECKSUM", and then Volume::irradiance as
// little-endian floats. KEY is the one from bake_keys, and both it and the checksum are hexadecimal.
#pragma once

#include "common/scene/scene.h"

namespace twinlight {

void write_volume_file(const Volume& volume, std::uint64_t key);

/// Fills each volume whose file exists, and marks those that were baked from another scene as stale. One of another
/// resolution stays empty. Throws InputError for a file that is damaged or is something else.
void read_volume_files(Scene& scene);

}  // namespace twinlight

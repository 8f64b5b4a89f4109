// Scene files, glTF and image files. These are in libtwinlight-import, which alone needs OpenImageIO.
//
// Any thread may call them.
#pragma once

#include "common/frame/texel.h"
#include "scenes/import/load.h"
#include "twinlight/scene.h"

namespace twinlight {

/// Writes the file whole or not at all: kOutputBuffer or any other as .exr, and kDisplayBuffer as .png or .jpg.
void save_image(const std::filesystem::path& path, Texels texels);

}  // namespace twinlight

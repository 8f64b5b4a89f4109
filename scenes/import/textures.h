// PNG, JPEG and WebP files, decoded from memory. The format is told from the contents. Only pixels are read: colour
// profiles, gamma and orientation are ignored, as glTF requires.
#pragma once

#include <string_view>

#include "common/scene/assets.h"

namespace twinlight {

// Each throws InputError with the cause alone, for the caller to say which image it was.

/// From the header, without decoding.
Uint2 texture_size(std::string_view file);

/// Eight bits a channel, alpha unassociated. Grey fills all three colours.
Image decode_texture(std::string_view file);

enum class ImageFormat { kPng, kJpeg, kWebp, kRadiance, kOpenExr };

ImageFormat format_of(std::string_view file);

[[noreturn]] void fail_damaged(std::string_view cause);

}  // namespace twinlight

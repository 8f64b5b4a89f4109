// Environments and heightmaps, decoded from memory to floats. The format is told from the contents, and colour metadata
// is ignored.
#pragma once

#include <string_view>

#include "common/scene/assets.h"

namespace twinlight {

// Each throws InputError with the cause alone, for the caller to say which image it was.

/// From the header, without decoding.
Uint2 image_size(std::string_view file);

/// Files of whole numbers are taken to be sRGB. NaN and negative texels become 0, and infinite ones as bright as the
/// brightest finite one.
Panorama decode_panorama(std::string_view file);

/// The first channel; 0 to 1 for files of whole numbers.
std::vector<float> decode_heights(std::string_view file);

}  // namespace twinlight

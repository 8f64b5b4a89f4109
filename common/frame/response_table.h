// The specular lobe's albedo for every view angle and roughness; see kResponseSide.
#pragma once

#include <vector>

#include "common/layout/ambient.h"

namespace twinlight {

/// Integrated on first use, as pack_unorm16x2 texels.
const std::vector<uint>& response_table();

}  // namespace twinlight

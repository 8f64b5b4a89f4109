// The specular lobe's albedo for every view angle and roughness; see kResponseSide.
#pragma once

#include <functional>
#include <vector>

#include "common/layout/ambient.h"

namespace twinlight {

/// Integrated on first use, as pack_unorm16x2 texels.
const std::vector<uint>& response_table();

/// One texel of such a table. `outgoing` is in the lobe's tangent frame.
Float2 integrate_response(const Float3& outgoing, const Float2& alphas, uint samples);

/// The view's cosine in a table that runs across with its root.
float cosine_of_column(uint column, uint side);

/// A square table of pack_unorm16x2 texels.
std::vector<uint> tabulate(uint side, const std::function<Float2(uint column, uint row)>& texel);

}  // namespace twinlight

// Colours of any magnitude, stored as half floats and one factor.
#pragma once

#include <span>
#include <vector>

#include "common/math/plain.h"

namespace twinlight {

/// The power of two to divide by, so that the brightest of them just fits and the rest have the most room below it.
float half_scale(std::span<const Float3> colors);

/// As Rgba16f texels, divided by `scale`.
std::vector<Uint2> to_halves(std::span<const Float3> colors, float scale);

}  // namespace twinlight

// The bounding volume hierarchy over the local lights' ranges.
#pragma once

#include <span>
#include <vector>

#include "common/layout/lights.h"

namespace twinlight {

struct LightTree {
    std::vector<LightNode> nodes;
    std::vector<uint> order;  ///< For each leaf, in order, its place among the spheres.
};

/// Halves the spheres (centre and radius) at the median centre along the longest axis, equal centres in their given
/// order, down to one in each leaf. A leaf's box holds every point that passes its light's range test in floats.
LightTree build_light_tree(std::span<const Float4> spheres);

}  // namespace twinlight

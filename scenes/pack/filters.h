// Reversible rearrangements that turn smooth data into runs of small bytes.
#pragma once

#include <cstddef>
#include <span>

#include "common/scene/assets.h"

namespace twinlight {

/// Gathers byte 0 of every `stride`-byte element, then byte 1, and so on; with `differences`, each less the one before.
void split_planes(std::span<const std::byte> elements, std::size_t stride, bool differences, std::byte* planes);
void join_planes(const std::byte* planes, std::size_t stride, bool differences, std::span<std::byte> elements);

/// Replaces each texel with its difference from a prediction. `texels` must be whole rows of `width`.
void subtract_predictions(std::span<uint> texels, uint width);
void add_predictions(std::span<uint> texels, uint width);

}  // namespace twinlight

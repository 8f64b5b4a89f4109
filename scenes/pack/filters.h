// Reversible rearrangements that turn smooth data into runs of small bytes.
#pragma once

#include <cstddef>
#include <span>

#include "common/math/plain.h"

namespace twinlight {

/// Gathers byte 0 of every `stride`-byte element, then byte 1, and so on, each less the one before.
void split_planes(std::span<const std::byte> elements, std::size_t stride, std::byte* planes);
void join_planes(const std::byte* planes, std::size_t stride, std::span<std::byte> elements);

/// A plane for each channel, of each texel's difference from what the texels to its left and above predict, and
/// a byte that says how.
constexpr std::size_t split_texels_size(std::size_t count) { return 4 * count + 1; }
void split_texels(std::span<const uint> texels, uint width, std::byte* planes);
void join_texels(const std::byte* planes, uint width, std::span<uint> texels);

}  // namespace twinlight

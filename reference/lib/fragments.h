// Every fragment of every pixel, for blending.
#pragma once

#include <cstdint>

#include "reference/lib/triangle_bins.h"

BEGIN_FORMULAS

/// The bits of a reversed depth above a triangle's id, so the greatest is in front.
using Fragment = std::uint64_t;
using Fragments = std::vector<Fragment>;

/// Calls `body` for every pixel of the raster's one view, with a list for each of its lanes, front first. Fragments
/// behind `visibility` are left out; those in its own plane are not, as a decal wants.
void for_each_pixel_with_fragments(const Raster& raster, const Geometry& geometry, const ReadRg32Uint& visibility,
                                   const std::function<void(const Pixel&, std::span<const Fragments>)>& body);

END_FORMULAS

// The rasteriser's back half: the nearest triangle at each pixel of a bin.
#pragma once

#include "common/layout/material.h"
#include "reference/lib/triangle_bins.h"

BEGIN_FORMULAS

/// Rows of kBinSide. A depth is a float's bits, which order like the float, and 0 where nothing was drawn.
struct Nearest {
    alignas(64) std::array<int, std::size_t{kBinSide} * kBinSide> depths{};
    alignas(64) std::array<uint, std::size_t{kBinSide} * kBinSide> ids{};
};

/// Keeps the greatest depth, and at equal depths the greatest id. Alpha-masked triangles are cut out.
void draw_nearest(const Bin& bin, const Geometry& geometry, const Materials& materials, Nearest& nearest);

END_FORMULAS

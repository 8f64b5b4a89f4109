// How the blend shader sorts triangles on the screen, in scratch memory. No result depends on this file.
//
// There is a grid of cells for every power of two from 4 pixels up. A triangle is listed in the finest grid in which
// its bounds touch at most 2 x 2 cells, so the lists can never outgrow four entries a triangle.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

constexpr uint kBlendClear = 0u;
constexpr uint kBlendSetUp = 1u;     // Clips triangles, keeps those that may cover a pixel, and counts them in cells.
constexpr uint kBlendAllocate = 2u;  // Gives each cell a range of entries.
constexpr uint kBlendList = 3u;
constexpr uint kBlendComposite = 4u;

constexpr uint kBlendThreads = 128u;
constexpr uint kBlendTileWidth = 8u;
constexpr uint kBlendTileHeight = 16u;
constexpr uint kFinestCellBits = 2u;
constexpr uint kCellsPerTriangle = 4u;

// In bytes, in the order in which they lie.
constexpr uint kBinHeaderBytes = 256u;
constexpr uint kBinnedPolygonBytes = 128u;
constexpr uint kBinEntryBytes = 16u;
constexpr uint kBinCellBytes = 8u;

FORMULA uint cells_along(uint pixels, uint bits) { return ((pixels - 1u) >> bits) + 1u; }

/// One more than the bits of the coarsest grid's cells.
FORMULA uint end_of_grids(In(Uint2) size) {
    uint bits = kFinestCellBits;
    while (cells_along(size.x, bits) > 2u || cells_along(size.y, bits) > 2u) ++bits;
    return bits + 1u;
}

/// How many cells the finer grids have in all.
FORMULA uint cells_before(In(Uint2) size, uint bits) {
    uint count = 0u;
    for (uint finer = kFinestCellBits; finer < bits; ++finer)
        count += cells_along(size.x, finer) * cells_along(size.y, finer);
    return count;
}

END_LAYOUT

// The GPU rasteriser's scratch memory. Its host and shader sides agree through this file; no result depends on it.
#pragma once

#include "common/layout/raster.h"

BEGIN_LAYOUT

constexpr uint kRasterReset = 0u;        // Empties the queues, and whatever else the pass wants cleared.
constexpr uint kRasterCull = 1u;         // Queues the meshlets that may be seen.
constexpr uint kRasterMeshlets = 2u;     // Draws their smallest triangles and queues the rest, cut into tiles.
constexpr uint kRasterWideTiles = 3u;    // Of large triangles.
constexpr uint kRasterSmallTiles = 4u;   // Of middling triangles.
constexpr uint kRasterMaskedTiles = 5u;  // Of alpha-masked ones, whose long code would slow the others down.
constexpr uint kRasterLeftovers = 6u;    // Draws, slowly, the meshlets whose tiles found a queue full.

constexpr uint kRasterThreads = 96u;
constexpr uint kClearedPerThread = 16u;
/// An indirect dispatch is this many groups wide, and grows a row at a time.
constexpr uint kQueueRowGroups = 128u;

/// In bytes. The header gives each stage a cache line: its indirect dispatch, then the length of the queue that it
/// reads. The line of kRasterCull counts the queued triangles.
constexpr uint kStageHeaderBytes = 256u;
constexpr uint kQueueHeaderBytes = (kRasterLeftovers + 1u) * kStageHeaderBytes;
constexpr uint kTileQueues = kRasterMaskedTiles - kRasterWideTiles + 1u;
constexpr uint kQueuedTriangleBytes = 64u;
constexpr uint kQueuedTileBytes = 8u;
constexpr uint kQueuedMeshletBytes = 4u;

FORMULA uint triangle_queue_capacity(uint draws) {
    return ((draws < 1024u ? draws : 1024u) + 1u) * kDrawMeshlets * kMeshletTriangles;
}

/// Of each of the queues of tiles.
FORMULA uint tile_queue_capacity(uint draws, uint target_texels) {
    const uint for_area = target_texels >> 1;
    return triangle_queue_capacity(draws) + (for_area < 16384u ? 16384u : for_area > 4194304u ? 4194304u : for_area);
}

END_LAYOUT

// The GPU rasteriser's scratch memory. Its host and shader sides agree through this file; no result depends on it.
#pragma once

#include "common/math/language.h"

#ifdef __cplusplus
#include "common/math/plain.h"
#endif

BEGIN_LAYOUT

constexpr uint kRasterReset = 0u;     // Empties the queues, and whatever else the pass wants cleared.
constexpr uint kRasterCull = 1u;      // Queues the meshlets that may be seen.
constexpr uint kRasterMeshlets = 2u;  // Draws their small triangles and queues the rest, cut into tiles.
constexpr uint kRasterTiles = 3u;

constexpr uint kRasterThreads = 96u;
constexpr uint kTileThreads = 32u;
constexpr uint kClearedPerThread = 16u;
/// An indirect dispatch is this many groups wide, and grows a row at a time.
constexpr uint kQueueRowGroups = 128u;

// In bytes. The header holds the two indirect dispatches and the queues' lengths.
constexpr uint kMeshletDispatchOffset = 0u;
constexpr uint kTileDispatchOffset = 16u;
constexpr uint kQueueHeaderBytes = 1024u;
constexpr uint kQueuedTriangleBytes = 64u;
constexpr uint kQueuedTileBytes = 8u;
constexpr uint kQueuedMeshletBytes = 4u;
constexpr uint kTilesPerTriangle = 4u;

/// How many triangles the queue holds when drawing into that many texels. Past it, threads draw their own, slowly.
FORMULA uint triangle_queue_capacity(uint target_texels) {
    const uint wanted = target_texels >> 2;
    return wanted < 16384u ? 16384u : wanted > 1048576u ? 1048576u : wanted & 0xfffffff0u;
}

END_LAYOUT

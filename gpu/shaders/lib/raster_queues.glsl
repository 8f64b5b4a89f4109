// The rasteriser's queues in scratch memory: a header, then triangles, tiles and meshlets.
#pragma once

#include "common/layout/raster_queues.h"
#include "common/shading/raster.h"

// One triangle on the screen, clockwise. A clipped triangle becomes several with the same id.
struct ScreenTriangle {
    DepthPlane plane;  // Its anchor is the first corner.
    uint id;
    ivec2 b;
    ivec2 c;
    uint instance;  // Bit 31: it is alpha-masked.
    uint view;
    uint first;  // The pixels whose centres its bounds hold, inclusive and within the view: x | y << 16.
    uint last;
};

const uint kMaskedBit = 0x80000000u;

// Each counter has a cache line to itself.
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer QueueHeader {
    uvec4 meshlet_dispatch;
    uvec4 tile_dispatch;
    layout(offset = 256) uint meshlet_count;
    layout(offset = 512) uint triangle_count;
    layout(offset = 768) uint tile_count;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer TriangleQueue { ScreenTriangle items[]; };
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer TileQueue { uvec2 items[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer MeshletQueue { uint items[]; };

uint target_texels();

uint triangle_capacity() { return triangle_queue_capacity(target_texels()); }
uint tile_capacity() { return triangle_capacity() * kTilesPerTriangle; }

uint64_t scratch_at(uint offset) { return packUint2x32(dispatch.scratch) + uint64_t(offset); }

#define queue_header QueueHeader(dispatch.scratch)
#define triangle_queue TriangleQueue(scratch_at(kQueueHeaderBytes)).items
#define tile_queue TileQueue(scratch_at(kQueueHeaderBytes + triangle_capacity() * kQueuedTriangleBytes)).items
#define meshlet_queue                                                                        \
    MeshletQueue(scratch_at(kQueueHeaderBytes + triangle_capacity() * kQueuedTriangleBytes + \
                            tile_capacity() * kQueuedTileBytes)).items

void reset_queues() {
    queue_header.meshlet_dispatch = uvec4(kQueueRowGroups, 0u, 1u, 0u);
    queue_header.tile_dispatch = uvec4(kQueueRowGroups, 0u, 1u, 0u);
    queue_header.meshlet_count = 0u;
    queue_header.triangle_count = 0u;
    queue_header.tile_count = 0u;
}

void queue_meshlet(uint item) {
    const uint slot = atomicAdd(queue_header.meshlet_count, 1u);
    meshlet_queue[slot] = item;
    if (slot % kQueueRowGroups == 0u) atomicMax(queue_header.meshlet_dispatch.y, slot / kQueueRowGroups + 1u);
}

const uint kTilesPerGroup = kRasterThreads / kTileThreads;
const uint kQueueRowTiles = kQueueRowGroups * kTilesPerGroup;

// Queues tiles 0 to count - 1 of a triangle, as far as there is room, and returns how many it queued.
uint queue_tiles(const ScreenTriangle triangle, uint count) {
    const uint slot = atomicAdd(queue_header.triangle_count, 1u);
    if (slot >= triangle_capacity()) return 0u;
    triangle_queue[slot] = triangle;
    const uint first = min(atomicAdd(queue_header.tile_count, count), tile_capacity());
    const uint queued = min(count, tile_capacity() - first);
    // A counter that only grew could wrap round.
    if (queued < count) atomicMin(queue_header.tile_count, tile_capacity());
    for (uint tile = 0u; tile < queued; ++tile) tile_queue[first + tile] = uvec2(slot, tile);
    const uint rows = (first + queued + kQueueRowTiles - 1u) / kQueueRowTiles;
    if (rows * kQueueRowTiles >= first + kQueueRowTiles) atomicMax(queue_header.tile_dispatch.y, rows);
    return queued;
}

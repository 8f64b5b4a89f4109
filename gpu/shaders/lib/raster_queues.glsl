// The rasteriser's queues in scratch memory: a header, then triangles, the three kinds of tiles, and meshlets.
#pragma once

#include "common/layout/raster_queues.h"
#include "lib/raster_setup.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer StageHeader {
    uvec3 groups;
    layout(offset = 128) uint count;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer TriangleQueue { ScreenTriangle item; };
// A triangle's place in its queue, and the tile's top left pixel.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer TileQueue { uvec2 items[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer MeshletQueue { uint items[]; };

// Marks a queued meshlet for kRasterLeftovers.
const uint kLeftoverBit = 0x80000000u;

const uint kSmallTileSide = 8u;

// A thread sweeps a column of a tile.
ivec2 tile_size(uint stage) { return stage == kRasterWideTiles ? ivec2(32, 128) : ivec2(kSmallTileSide); }
uint tiles_per_group(uint stage) { return kRasterThreads / uint(tile_size(stage).x); }

uint target_texels();

uint triangle_capacity() { return triangle_queue_capacity(pass.raster.draws.width); }
uint tile_capacity() { return tile_queue_capacity(pass.raster.draws.width, target_texels()); }

uint64_t scratch_at(uint offset) { return packUint2x32(dispatch.scratch) + uint64_t(offset); }
uint64_t after_tile_queues(uint queues) {
    return scratch_at(kQueueHeaderBytes + triangle_capacity() * kQueuedTriangleBytes +
                      queues * tile_capacity() * kQueuedTileBytes);
}

#define header_of(stage) StageHeader(scratch_at((stage)*kStageHeaderBytes))
#define queued_triangle(slot) TriangleQueue(scratch_at(kQueueHeaderBytes))[slot].item
#define tile_queue(stage) TileQueue(after_tile_queues((stage)-kRasterWideTiles)).items
#define meshlet_queue MeshletQueue(after_tile_queues(kTileQueues)).items

void reset_queue(uint stage) {
    header_of(stage).groups = uvec3(kQueueRowGroups, 0u, 1u);
    header_of(stage).count = 0u;
}

// Claims `count` places in a stage's queue, in one atomic for the whole subgroup, and makes its dispatch cover them.
// `per_group` is 0 for a queue with no dispatch. Returns the first. Places from `capacity` on do not exist.
uint claim(uint stage, uint count, uint capacity, uint per_group) {
    if (subgroupAll(count == 0u)) return 0u;
    const uint before = subgroupExclusiveAdd(count);
    const uint total = subgroupShuffle(before + count, subgroupBallotFindMSB(subgroupBallot(true)));
    uint first = 0u;
    if (subgroupElect()) {
        first = min(atomicAdd(header_of(stage).count, total), capacity);
        // A counter that only grew could wrap round.
        if (first + total > capacity) atomicMin(header_of(stage).count, capacity);
        const uint row = kQueueRowGroups * max(per_group, 1u);
        const uint rows = (min(first + total, capacity) + row - 1u) / row;
        if (per_group != 0u && rows * row >= first + row) atomicMax(header_of(stage).groups.y, rows);
    }
    return subgroupBroadcastFirst(first) + before;
}

// The tiles that cover a triangle's bounds. They start at a multiple of 8 pixels, where a sector of memory does.
struct Tiling {
    uint corner;
    uint columns;
    uint count;
};

Tiling tiling_of(const ScreenTriangle triangle, uint stage) {
    const uint corner = triangle.first & ~7u;
    const uvec2 tiles = uvec2(unpack_pixel(triangle.last - corner)) / uvec2(tile_size(stage)) + 1u;
    return Tiling(corner, tiles.x, tiles.x * tiles.y);
}

uint tile_corner(const Tiling tiling, uint tile, uint stage) {
    const uint row = tile / tiling.columns;
    const uvec2 offset = uvec2(tile - row * tiling.columns, row) * uvec2(tile_size(stage));
    return tiling.corner + (offset.x | offset.y << 16);
}

// Writes every `stride`th tile from `start` on. One triangle can have thousands, so the loop has no division.
void write_tiles(uint stage, const Tiling tiling, uint first_slot, uint triangle_slot, uint start, uint stride) {
    const uvec2 size = uvec2(tile_size(stage));
    const uint pace = tile_corner(tiling, stride, stage) - tiling.corner;
    const uint row_width = tiling.columns * size.x;
    uint offset = tile_corner(tiling, start, stage) - tiling.corner;
    for (uint tile = start; tile < tiling.count; tile += stride) {
        tile_queue(stage)[first_slot + tile] = uvec2(triangle_slot, tiling.corner + offset);
        offset += pace;
        if ((offset & 0xffffu) >= row_width) offset += (size.y << 16) - row_width;
    }
}

// Sharing one lane's run of tiles among the subgroup takes as long as writing this many alone, which all do at once.
const uint kTilesWorthSharing = 16u;

// Queues a tiling, possibly empty, for each lane. False if some of its tiles found no room.
bool queue_tiles(uint stage, const Tiling tiling, uint triangle_slot) {
    const uint first = claim(stage, tiling.count, tile_capacity(), tiles_per_group(stage));
    const uint fitting = min(tiling.count, tile_capacity() - min(first, tile_capacity()));
    const uvec4 helpers = subgroupBallot(true);
    const uint most_own = kTilesWorthSharing * subgroupBallotBitCount(subgroupBallot(fitting > kTilesWorthSharing));
    const bool own = fitting <= max(most_own, kTilesWorthSharing);
    for (bool waiting = !own; subgroupAny(waiting);) {
        const uint owner = subgroupBallotFindLSB(subgroupBallot(waiting));
        const uvec3 run = subgroupShuffle(uvec3(first, fitting, triangle_slot), owner);
        const uvec2 layout_words = subgroupShuffle(uvec2(tiling.corner, tiling.columns), owner);
        write_tiles(stage, Tiling(layout_words.x, layout_words.y, run.y), run.x, run.z,
                    subgroupBallotExclusiveBitCount(helpers), subgroupBallotBitCount(helpers));
        waiting = waiting && gl_SubgroupInvocationID != owner;
    }
    if (own) write_tiles(stage, Tiling(tiling.corner, tiling.columns, fitting), first, triangle_slot, 0u, 1u);
    return fitting == tiling.count;
}

// Queues each lane's triangle for `stage`, or nothing if that is 0. False if it found no room.
bool queue_triangle(const ScreenTriangle triangle, uint stage) {
    const uint slot = claim(kRasterCull, stage != 0u ? 1u : 0u, triangle_capacity(), 0u);
    const bool stored = stage != 0u && slot < triangle_capacity();
    if (stored) queued_triangle(slot) = triangle;
    bool queued = stored || stage == 0u;
    [[unroll]] for (uint kind = kRasterWideTiles; kind <= kRasterMaskedTiles; ++kind) {
        Tiling tiling = tiling_of(triangle, kind);
        tiling.count = stored && stage == kind ? tiling.count : 0u;
        if (subgroupAny(tiling.count != 0u)) queued = queue_tiles(kind, tiling, slot) && queued;
    }
    return queued;
}

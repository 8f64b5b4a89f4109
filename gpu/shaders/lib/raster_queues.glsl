// The rasteriser's queues in scratch memory: a header, then triangles, the two kinds of tiles, and meshlets.
#pragma once

#include "common/layout/raster_queues.h"
#include "lib/raster_setup.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer StageHeader {
    uvec3 groups;
    layout(offset = 128) uint count;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer TriangleQueue { ScreenTriangle items[]; };
// A triangle's place in its queue, and the tile's top left pixel.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer TileQueue { uvec2 items[]; };
layout(buffer_reference, scalar, buffer_reference_align = 4) buffer MeshletQueue { uint items[]; };

// Marks a queued meshlet for kRasterLeftovers.
const uint kLeftoverBit = 0x80000000u;

// A thread sweeps a column of a tile.
ivec2 tile_size(uint stage) { return stage == kRasterWideTiles ? ivec2(32, 32) : ivec2(8, 8); }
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
#define triangle_queue TriangleQueue(scratch_at(kQueueHeaderBytes)).items
#define tile_queue(stage) TileQueue(after_tile_queues((stage)-kRasterWideTiles)).items
#define meshlet_queue MeshletQueue(after_tile_queues(2u)).items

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

// A lane writes up to this many tiles by itself. The subgroup shares longer runs.
const uint kMostOwnTiles = 8u;

// Queues a tiling, possibly empty, for each lane. False if some of its tiles found no room.
bool queue_tiles(uint stage, const Tiling tiling, uint triangle_slot) {
    const uint first = claim(stage, tiling.count, tile_capacity(), tiles_per_group(stage));
    const uint fitting = min(tiling.count, tile_capacity() - min(first, tile_capacity()));
    const uvec4 helpers = subgroupBallot(true);
    for (bool waiting = fitting > kMostOwnTiles; subgroupAny(waiting);) {
        const uint owner = subgroupBallotFindLSB(subgroupBallot(waiting));
        const uvec3 run = subgroupShuffle(uvec3(first, fitting, triangle_slot), owner);
        const uvec2 layout_words = subgroupShuffle(uvec2(tiling.corner, tiling.columns), owner);
        const Tiling theirs = Tiling(layout_words.x, layout_words.y, run.y);
        for (uint done = 0u; done < run.y; done += subgroupBallotBitCount(helpers)) {
            const uint tile = min(done + subgroupBallotExclusiveBitCount(helpers), run.y - 1u);
            tile_queue(stage)[run.x + tile] = uvec2(run.z, tile_corner(theirs, tile, stage));
        }
        waiting = waiting && gl_SubgroupInvocationID != owner;
    }
    uvec2 place = uvec2(0u);
    for (uint tile = 0u; tile < fitting && fitting <= kMostOwnTiles; ++tile) {
        const uvec2 offset = place * uvec2(tile_size(stage));
        tile_queue(stage)[first + tile] = uvec2(triangle_slot, tiling.corner + (offset.x | offset.y << 16));
        place = place.x + 1u == tiling.columns ? uvec2(0u, place.y + 1u) : uvec2(place.x + 1u, place.y);
    }
    return fitting == tiling.count;
}

// Queues each lane's triangle for `stage`, or nothing if that is 0. False if it found no room.
bool queue_triangle(const ScreenTriangle triangle, uint stage) {
    const uint slot = claim(kRasterCull, stage != 0u ? 1u : 0u, triangle_capacity(), 0u);
    const bool stored = stage != 0u && slot < triangle_capacity();
    if (stored) triangle_queue[slot] = triangle;
    bool queued = stored || stage == 0u;
    [[unroll]] for (uint kind = kRasterWideTiles; kind <= kRasterSmallTiles; ++kind) {
        Tiling tiling = tiling_of(triangle, kind);
        tiling.count = stored && stage == kind ? tiling.count : 0u;
        if (subgroupAny(tiling.count != 0u)) queued = queue_tiles(kind, tiling, slot) && queued;
    }
    return queued;
}

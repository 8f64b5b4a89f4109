// Finds the local lights of `pass.lighting` that may reach a point: from its cluster's list, from the tree, or by
// trying them all.
#pragma once

#include "common/shading/clusters.h"
#include "common/shading/surface.h"

const bool kHasRects = (kFeatures & kLightingRects) != 0u;

uint cluster_at(vec2 pixel, float depth) {
    const uint tile = cluster_tile(pass.lighting.view, pass.lighting.local.grid.tiles_per_pixel, pixel);
    uint cluster = tile;
    [[unroll]] for (uint slice = 1u; slice < kAssignedSlices; ++slice) {
        cluster += depth >= pass.lighting.local.grid.slice_depths[slice] ? kClustersInSlice : 0u;
    }
    const bool within = depth >= pass.lighting.local.grid.slice_depths[0] && depth < pass.lighting.local.grid.reach;
    return tile != kNoCluster && within ? cluster : kNoCluster;
}

// Up to 128 lights in order: a cluster's list, or the leaves of a subtree.
struct Batch {
    bool listed;
    uint first;     // A place in the cluster buffer if it is listed, and a light if not.
    uvec4 entries;  // A bit for each that is still to come, counted from `first`.
};

uint light_at(bool listed, uint place) { return listed ? load(pass.lighting.local.clusters, place) : place; }

// Of the 32 entries from `first`, those whose lights come within `radius` of `centre`: the points and spots, and the
// rects. The active lanes, which must agree on the arguments, share the tests.
uvec2 near_entries(bool listed, uint first, uint end, vec3 centre, float radius) {
    const uvec4 helpers = subgroupBallot(true);
    uvec2 entries = uvec2(0u);
    for (uint done = 0u; done < 32u && first + done < end; done += subgroupBallotBitCount(helpers)) {
        const uint entry = min(done + subgroupBallotExclusiveBitCount(helpers), min(end - first, 32u) - 1u);
        const LightRecord light = element(pass.lighting.local.lights, light_at(listed, first + entry));
        const bool near = spheres_meet(light.position, light.range_squared, centre, radius);
        const uint bit = near || pass.lighting.local.culling == kCullNothing ? 1u << entry : 0u;
        entries |= kHasRects && light.type == kRectLight ? uvec2(0u, bit) : uvec2(bit, 0u);
    }
    return uvec2(subgroupOr(entries.x), kHasRects ? subgroupOr(entries.y) : 0u);
}

// A batch covers far more space than the few pixels that a subgroup shades in it, so most of its `count` lights can be
// struck off for all of them at once. That leaves the points and spots in its entries, and the rects in `rects`.
void narrow(inout Batch batch, uint count, vec3 position, out uvec4 rects) {
    batch.entries = uvec4(0u);
    rects = uvec4(0u);
    const uint key = batch.first * 2u + (batch.listed ? 1u : 0u);
    bool waiting = count != 0u;
    while (subgroupAny(waiting)) {
        const uint leader = subgroupBallotFindLSB(subgroupBallot(waiting));
        const uvec2 theirs = subgroupShuffle(uvec2(key, batch.first + count), leader);
        const vec3 centre = subgroupShuffle(position, leader);
        const bool member = waiting && key == theirs.x;
        const float radius = root(as_real(subgroupMax(member ? as_uint(norm_squared(position - centre)) : 0u)));
        [[unroll]] for (uint word = 0u; word < 4u; ++word) {
            const uint first = (theirs.x >> 1) + 32u * word;
            if (first < theirs.y) {
                const uvec2 entries = near_entries((theirs.x & 1u) != 0u, first, theirs.y, centre, radius);
                batch.entries[word] = member ? entries.x : batch.entries[word];
                rects[word] = member ? entries.y : rects[word];
            }
        }
        waiting = waiting && !member;
    }
}

// False once the batch is spent. Otherwise take_light() may be called.
bool has_lights(inout Batch batch) {
    if (batch.entries.x != 0u) return true;
    [[unroll]] for (int word = 1; word < 4; ++word) {
        if (batch.entries.x == 0u) batch = Batch(batch.listed, batch.first + 32u, uvec4(batch.entries.yzw, 0u));
    }
    return batch.entries.x != 0u;
}

uint take_light(inout Batch batch) {
    const uint place = batch.first + uint(findLSB(batch.entries.x));
    batch.entries.x &= batch.entries.x - 1u;
    return light_at(batch.listed, place);
}

// A place in the tree, and the number of lights before it.
struct Walk {
    uint node;
    uint lights;
};

const uint kMostSubtreeLights = 128u;

bool is_walking(const Walk walk) { return walk.node < pass.lighting.local.tree.width; }

// Walks past the next small subtree whose bounds hold the point, and gives its size, or 0 at the end.
uint pass_subtree(inout Walk walk, vec3 position) {
    uint found = 0u;
    while (found == 0u && is_walking(walk)) {
        const LightNode node = element(pass.lighting.local.tree, walk.node);
        const uint lights = (node.escape - walk.node + 1u) >> 1;
        const bool inside = box_holds(node.low, node.high, position) || pass.lighting.local.culling == kCullNothing;
        if (inside && lights > kMostSubtreeLights) {
            ++walk.node;
        } else {
            walk = Walk(node.escape, walk.lights + lights);
            found = inside ? lights : 0u;
        }
    }
    return found;
}

// A search is a cluster's list or else a walk, and gives every light that reaches the point once, in order.
struct LightSearch {
    uint list;
    uint count;  // Of the list, until it has been given.
    Walk walk;
};

LightSearch start_search(const Surface surface) {
    LightSearch search = LightSearch(0u, 0u, Walk(0u, 0u));
    if (pass.lighting.local.culling != kCullByClusters) return search;
    const uint cluster = cluster_at(surface.pixel, surface.depth);
    TRACE(cluster);
    const uint count = cluster == kNoCluster ? kClusterOverflow : load(pass.lighting.local.clusters, cluster);
    if (count == kClusterOverflow) return search;
    return LightSearch(kClusters + cluster * kClusterCapacity, count, Walk(pass.lighting.local.tree.width, 0u));
}

// Lanes whose search is over get an empty batch, and help the others.
Batch next_batch(inout LightSearch search, vec3 position, out uvec4 rects) {
    const bool listed = search.count != 0u;
    const uint count = search.count + pass_subtree(search.walk, position);
    Batch batch = Batch(listed, listed ? search.list : search.walk.lights - count, uvec4(0u));
    search.count = 0u;
    narrow(batch, count, position, rects);
    return batch;
}

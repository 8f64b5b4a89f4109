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

// Of the 32 entries of a cluster's list from `first`, those whose lights come within `radius` of `centre`: the points
// and spots, and the rects. The active lanes, which must agree on the arguments, share the tests.
uvec2 near_entries(uint first, uint end, vec3 centre, float radius) {
    const uvec4 helpers = subgroupBallot(true);
    uvec2 entries = uvec2(0u);
    for (uint done = 0u; done < 32u && first + done < end; done += subgroupBallotBitCount(helpers)) {
        const uint entry = min(done + subgroupBallotExclusiveBitCount(helpers), min(end - first, 32u) - 1u);
        const LightRecord light =
            element(pass.lighting.local.lights, load(pass.lighting.local.clusters, first + entry));
        const uint bit = spheres_meet(light.position, light.range_squared, centre, radius) ? 1u << entry : 0u;
        entries |= kHasRects && light.type == kRectLight ? uvec2(0u, bit) : uvec2(bit, 0u);
    }
    return uvec2(subgroupOr(entries.x), kHasRects ? subgroupOr(entries.y) : 0u);
}

struct LightSearch {
    uint culling;
    uint cursor;
    uint end;
    uvec4 entries;  // Of a cluster's list: a bit for each that is still to come, counted from the cursor.
};

// A cluster is far larger than the few pixels that a subgroup shades in it, so most of its list can be struck off for
// all of them at once.
uvec4 narrow_lists(uint first, uint count, vec3 position, out uvec4 rects) {
    uvec4 mine = uvec4(0u);
    rects = uvec4(0u);
    bool waiting = count != 0u;
    while (subgroupAny(waiting)) {
        const uint leader = subgroupBallotFindLSB(subgroupBallot(waiting));
        const uvec2 list = subgroupShuffle(uvec2(first, first + count), leader);
        const vec3 centre = subgroupShuffle(position, leader);
        const bool member = waiting && first == list.x;
        const float radius = root(as_real(subgroupMax(member ? as_uint(norm_squared(position - centre)) : 0u)));
        [[unroll]] for (uint word = 0u; word < 4u; ++word) {
            if (list.x + 32u * word < list.y) {
                const uvec2 entries = near_entries(list.x + 32u * word, list.y, centre, radius);
                mine[word] = member ? entries.x : mine[word];
                rects[word] = member ? entries.y : rects[word];
            }
        }
        waiting = waiting && !member;
    }
    return mine;
}

// From a cluster's list it gives no rect lights, and leaves their entries in `rects`.
LightSearch start_search(const Surface surface, out uvec4 rects) {
    rects = uvec4(0u);
    if (pass.lighting.local.culling == kCullNothing)
        return LightSearch(kCullNothing, 0u, pass.lighting.local.lights.width, uvec4(0u));
    if (pass.lighting.local.culling == kCullByClusters) {
        const uint cluster = cluster_at(surface.pixel, surface.depth);
        TRACE(cluster);
        const uint count = cluster == kNoCluster ? kClusterOverflow : load(pass.lighting.local.clusters, cluster);
        const uint first = kClusters + cluster * kClusterCapacity;
        const uvec4 entries = narrow_lists(first, count == kClusterOverflow ? 0u : count, surface.position, rects);
        if (count != kClusterOverflow) return LightSearch(kCullByClusters, first, first + count, entries);
    }
    return LightSearch(kCullByTree, 0u, pass.lighting.local.tree.width, uvec4(0u));
}

bool is_searching(const LightSearch search) { return search.cursor < search.end; }

// One step of the search, which gives a light or kNoLight. Every light that reaches the point comes once, in order.
uint next_candidate(inout LightSearch search, vec3 position) {
    uint light = kNoLight;
    if (search.culling == kCullByClusters) {
        if (search.entries.x != 0u) {
            light = load(pass.lighting.local.clusters, search.cursor + uint(findLSB(search.entries.x)));
            search.entries.x &= search.entries.x - 1u;
        }
        if (search.entries.x == 0u) {
            search.entries = uvec4(search.entries.yzw, 0u);
            search.cursor += 32u;
        }
    } else if (search.culling == kCullByTree) {
        // Walking on to a leaf lets lanes light their surfaces together, however different their ways there.
        while (light == kNoLight && is_searching(search)) {
            const LightNode node = element(pass.lighting.local.tree, search.cursor);
            const bool inside = box_holds(node.low, node.high, position);
            search.cursor = inside ? search.cursor + 1u : node.escape;
            light = inside ? node.light : kNoLight;
        }
    } else {
        light = search.cursor++;
    }
    return light;
}

// Finds the local lights of `pass.lighting` that may reach a point: from its cluster's list, from the tree, or by trying
// them all.
#pragma once

#include "common/shading/clusters.h"
#include "common/shading/surface.h"

uint cluster_at(vec2 pixel, float depth) {
    const uint tile = cluster_tile(pass.lighting.view, pass.lighting.local.grid.tiles_per_pixel, pixel);
    uint cluster = tile;
    [[unroll]] for (uint slice = 1u; slice < kAssignedSlices; ++slice) {
        cluster += depth >= pass.lighting.local.grid.slice_depths[slice] ? kClustersInSlice : 0u;
    }
    const bool within = depth >= pass.lighting.local.grid.slice_depths[0] && depth < pass.lighting.local.grid.reach;
    return tile != kNoCluster && within ? cluster : kNoCluster;
}

struct LightSearch {
    uint culling;
    uint cursor;
    uint end;
};

LightSearch start_search(const Surface surface) {
    if (pass.lighting.local.culling == kCullNothing) return LightSearch(kCullNothing, 0u, pass.lighting.local.lights.width);
    if (pass.lighting.local.culling == kCullByClusters) {
        const uint cluster = cluster_at(surface.pixel, surface.depth);
        TRACE(cluster);
        const uint count = cluster == kNoCluster ? kClusterOverflow : load(pass.lighting.local.clusters, cluster);
        const uint first = kClusters + cluster * kClusterCapacity;
        if (count != kClusterOverflow) return LightSearch(kCullByClusters, first, first + count);
    }
    return LightSearch(kCullByTree, 0u, pass.lighting.local.tree.width);
}

bool is_searching(const LightSearch search) { return search.cursor < search.end; }

// One step of the search, which gives a light or kNoLight. Every light that reaches the point comes once, in order.
uint next_candidate(inout LightSearch search, vec3 position) {
    if (search.culling == kCullByClusters) return load(pass.lighting.local.clusters, search.cursor++);
    if (search.culling == kCullNothing) return search.cursor++;
    const LightNode node = element(pass.lighting.local.tree, search.cursor);
    const bool inside = box_holds(node.low, node.high, position);
    search.cursor = inside ? search.cursor + 1u : node.escape;
    return inside ? node.light : kNoLight;
}

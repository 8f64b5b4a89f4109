// Finds the local lights of `pass.lighting` that may reach a point: from its cluster's list, from the tree, or by
// trying them all.
#pragma once

#include "common/shading/clusters.h"
#include "common/shading/surface.h"

const bool kHasRects = (kFeatures & kLightingRects) != 0u;

uint slice_reached(float depth, uint slice, uint stride) {
    return slice + (depth >= pass.lighting.local.grid.slice_depths[slice + stride] ? stride : 0u);
}

uint cluster_at(vec2 pixel, float depth) {
    if (pass.lighting.local.culling != kCullByClusters) return kNoCluster;
    const uint tile = cluster_tile(pass.lighting.view, pass.lighting.local.grid.tiles_per_pixel, pixel);
    // A binary search. Written as a loop, its checked form never leaves lavapipe 22.3's compiler.
    const uint quarter = slice_reached(depth, slice_reached(depth, 0u, 8u), 4u);
    const uint slice = slice_reached(depth, slice_reached(depth, quarter, 2u), 1u);
    const uint cluster = tile + slice * kClustersInSlice;
    const bool within = depth >= pass.lighting.local.grid.slice_depths[0] && depth < pass.lighting.local.grid.reach;
    return tile != kNoCluster && within ? cluster : kNoCluster;
}

// A search gives every light that reaches a point once, in order and in batches. They come from a run of lights, which
// is a cluster's list or else each small subtree whose bounds hold the point.
struct LightSearch {
    bool listed;
    uint first;  // Of the batch: a place in the cluster buffer if it is listed, and a light if not.
    uint end;    // Of the run.
    uint node;   // Where the walk through the tree goes on.
};

const uint kBatchLights = 64u;
const uint kMostSubtreeLights = 128u;

// A search starts one batch before its first.
LightSearch start_search(uint cluster) {
    const uint count = cluster == kNoCluster ? kClusterOverflow : load(pass.lighting.local.clusters, cluster);
    if (count == kClusterOverflow) return LightSearch(false, 0u, 0u, 0u);
    const uint list = kClusters + cluster * kClusterCapacity;
    return LightSearch(true, list - kBatchLights, list + count, pass.lighting.local.tree.width);
}

// False once the search is over in all lanes. Until then, those that have finished get empty batches and help the rest.
bool next_batch(inout LightSearch search, vec3 position) {
    search.first += kBatchLights;
    while (search.first >= search.end && search.node < pass.lighting.local.tree.width) {
        const LightNode node = element(pass.lighting.local.tree, search.node);
        const uint lights = (node.escape - search.node + 1u) >> 1;
        const bool inside = box_holds(node.low, node.high, position) || pass.lighting.local.culling == kCullNothing;
        if (inside && lights > kMostSubtreeLights) {
            ++search.node;
        } else {
            search = LightSearch(false, inside ? search.end : search.end + lights, search.end + lights, node.escape);
        }
    }
    return subgroupAny(search.first < search.end);
}

bool is_last_batch(const LightSearch search) {
    return search.first + kBatchLights >= search.end && search.node >= pass.lighting.local.tree.width;
}

uint light_at(bool listed, uint place) { return listed ? load(pass.lighting.local.clusters, place) : place; }

// Of up to 32 entries from `first`, those whose lights come within `radius` of `centre`: the points and spots, and the
// rects. The active lanes, which must agree on the arguments, share the tests.
uvec2 near_entries(bool listed, uint first, uint end, vec3 centre, float radius) {
    const uvec4 helpers = subgroupBallot(true);
    const uint count = min(end - first, 32u);
    uvec2 entries = uvec2(0u);
    for (uint entry = subgroupBallotExclusiveBitCount(helpers); entry < count;
         entry += subgroupBallotBitCount(helpers)) {
        const LightRecord light = element(pass.lighting.local.lights, light_at(listed, first + entry));
        const bool near = spheres_meet(light.position, light.range_squared, centre, radius);
        const uint bit = near || pass.lighting.local.culling == kCullNothing ? 1u << entry : 0u;
        entries |= kHasRects && light.type == kRectLight ? uvec2(0u, bit) : uvec2(bit, 0u);
    }
    return uvec2(subgroupOr(entries.x), kHasRects ? subgroupOr(entries.y) : 0u);
}

// A bit for each light of a batch.
struct NearLights {
    uvec2 points;  // And spots.
    uvec2 rects;
};

// A batch covers far more space than the few pixels that a subgroup shades in it, so most of its lights can be struck
// off for all of them at once.
NearLights near_lights(const LightSearch search, vec3 position) {
    NearLights near = NearLights(uvec2(0u), uvec2(0u));
    const uint key = search.first * 2u + (search.listed ? 1u : 0u);
    bool waiting = search.first < search.end;
    do {
        const uint leader = subgroupBallotFindLSB(subgroupBallot(waiting));
        const uvec2 theirs = subgroupShuffle(uvec2(key, search.end), leader);
        const vec3 centre = subgroupShuffle(position, leader);
        const bool member = waiting && key == theirs.x;
        const float radius = root(as_real(subgroupMax(member ? as_uint(norm_squared(position - centre)) : 0u)));
        const bool listed = (theirs.x & 1u) != 0u;
        const uint first = theirs.x >> 1;
        const uvec2 low = near_entries(listed, first, theirs.y, centre, radius);
        uvec2 high = uvec2(0u);
        if (first + 32u < theirs.y) high = near_entries(listed, first + 32u, theirs.y, centre, radius);
        if (member) near = NearLights(uvec2(low.x, high.x), uvec2(low.y, high.y));
        waiting = waiting && !member;
    } while (subgroupAny(waiting));
    return near;
}

// The first light that has a bit in `entries`, which loses that bit.
uint take_light(const LightSearch search, inout uvec2 entries) {
    const bool low = entries.x != 0u;
    const uint word = low ? entries.x : entries.y;
    entries = uvec2(entries.x & (word - 1u), low ? entries.y : word & (word - 1u));
    return light_at(search.listed, search.first + (low ? 0u : 32u) + uint(findLSB(word)));
}

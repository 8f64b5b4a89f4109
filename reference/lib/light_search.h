// Finds the local lights that may reach a point: from its cluster's list, from the tree, or by trying them all.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/clusters.h"
#include "common/shading/surface.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

FORMULA Uint cluster_at(const Lighting& lighting, const Vec2& pixel, Real depth) {
    const ClusterGrid& grid = lighting.local.grid;
    const Uint tile = cluster_tile(lighting.view, grid.tiles_per_pixel, pixel);
    Uint cluster = tile;
    for (uint slice = 1; slice < kAssignedSlices; ++slice)
        cluster += select(depth >= grid.slice_depths[slice], kClustersInSlice, 0u);
    return select(tile != kNoCluster && depth >= grid.slice_depths[0] && depth < grid.reach, cluster, kNoCluster);
}

/// A cluster is far larger than the few pixels in the lanes, so most of its list can be struck off for all of them at
/// once, with a light in each lane.
template <class Visit>
FORMULA void for_each_near_entry(const LocalLights& local, uint cluster, uint count, const Vec3& position, Mask lanes,
                                 const Visit& visit) {
    const int leader = std::countr_zero(lane_bits(lanes));
    const Vec3 centre(lane(position.x, leader), lane(position.y, leader), lane(position.z, leader));
    const Real radius = root(as_real(Uint(largest_lane(as_uint(norm_squared(position - centre)), lanes))));
    const uint* const list = element(local.clusters, kClusters + cluster * kClusterCapacity).words;
    for (uint first = 0; first < count; first += kLanes) {
        const Vec4 sphere = unpack_float4(gather_group(local.lights, load_lanes(list + first), 0));
        const Mask near = Uint(lane_index()) + first < count && spheres_meet(xyz(sphere), sphere.w, centre, radius);
        for (uint bits = lane_bits(near); bits != 0; bits &= bits - 1)
            visit(list[first + static_cast<uint>(std::countr_zero(bits))], lanes);
    }
}

/// Calls `visit(light, lanes)` so that each active lane meets, once and in order, every light that reaches it.
template <class Visit>
FORMULA void for_each_candidate(const Lighting& lighting, const Surface& surface, Mask active, const Visit& visit) {
    const LocalLights& local = lighting.local;
    if (local.culling == kCullNothing) {
        for (uint light = 0; light < local.lights.width; ++light) visit(light, active);
        return;
    }
    Mask unlisted = active;
    if (local.culling == kCullByClusters) {
        const Uint cluster = cluster_at(lighting, surface.pixel, surface.depth);
        TRACE(cluster);
        for_each_distinct(
            cluster, active && cluster != kNoCluster, [&](uint index, Mask lanes) __attribute__((always_inline)) {
                const uint count = element(local.clusters, index).words[0];
                if (count == kClusterOverflow) return;
                unlisted = unlisted && !lanes;
                for_each_near_entry(local, index, min(count, kClusterCapacity), surface.position, lanes, visit);
            });
    }
    if (!any(unlisted)) return;
    for (uint cursor = 0; cursor < local.tree.width;) {
        const LightNode& node = element(local.tree, cursor);
        const Mask inside = unlisted && box_holds(node.low, node.high, surface.position);
        cursor = any(inside) ? cursor + 1 : max(node.escape, cursor + 1);
        if (node.light != kNoLight && any(inside)) visit(node.light, inside);
    }
}

END_FORMULAS

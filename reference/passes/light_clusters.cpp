#include "common/layout/passes/light_clusters.h"

#include <algorithm>

#include "common/shading/clusters.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

namespace {

/// Tests a node in each lane. A node's bounds hold those of its subtree, so leaves can be judged without their
/// ancestors, and the walk goes on after the farthest subtree that was rejected.
uint assign(const LightClusters& pass, const ClusterShape& shape, R32Uint* list) {
    uint count = 0;
    for (uint first = 0; first < pass.tree.width;) {
        const Uint node = Uint(lane_index()) + first;
        const Uvec4 low = gather_group(pass.tree, node, 0);
        const Uvec4 high = gather_group(pass.tree, node, 1);
        const Mask exists = node < pass.tree.width;
        const Mask touches = box_touches(shape, xyz(unpack_float4(low)), xyz(unpack_float4(high)));
        first = max(first + kLanes, largest_lane(low.w, exists && !touches));

        const Mask candidate = exists && touches && high.w != kNoLight;
        if (!any(candidate)) continue;
        const Vec4 sphere = unpack_float4(gather_group(pass.lights, high.w, 0));
        for (uint bits = lane_bits(candidate && sphere_touches(shape, pass.view, xyz(sphere), sphere.w)); bits != 0;
             bits &= bits - 1) {
            if (count == kClusterCapacity) return kClusterOverflow;
            list[count++] = {lane(high.w, std::countr_zero(bits))};
        }
    }
    return count;
}

}  // namespace

void run(const LightClusters& pass) {
    parallel_for(kClusters, [&](std::size_t index) {
        const auto cluster = static_cast<uint>(index);
        const uint slice = cluster / kClustersInSlice;
        R32Uint* const list = &element(pass.clusters, kClusters + cluster * kClusterCapacity);
        uint count = 0;
        if (slice < kAssignedSlices) {
            const Vec2 tile(to_real(cluster % kClusterColumns), to_real(cluster / kClusterColumns % kClusterRows));
            const Vec2 depths(pass.grid.slice_depths[slice], pass.grid.slice_depths[slice + 1]);
            count = assign(pass, cluster_shape(pass.view, pass.grid.pixels_per_tile, tile, depths), list);
        }
        element(pass.clusters, cluster) = {count};
        std::fill(list + (count == kClusterOverflow ? 0 : count), list + kClusterCapacity, R32Uint{});
    });
}

END_FORMULAS

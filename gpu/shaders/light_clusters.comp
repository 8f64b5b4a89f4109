#include "common/layout/passes/light_clusters.h"
#include "common/shading/clusters.h"
#include "lib/pass.glsl"

const uint kThreads = 64u;

GROUP_PASS(LightClusters, 64)

shared uint accepted[2];  // A bit for each thread.
shared uint resume;
shared uint list[kClusterCapacity];

// Tests a node in each thread. A node's bounds hold those of its subtree, so leaves can be judged without their
// ancestors, and the walk goes on after the farthest subtree that was rejected.
uint assign(const ClusterShape shape, uint thread) {
    uint count = 0u;
    for (uint first = 0u; first < pass.tree.width && count <= kClusterCapacity;) {
        if (thread == 0u) {
            accepted[0] = 0u;
            accepted[1] = 0u;
            resume = first + kThreads;
        }
        barrier();
        uint light = kNoLight;
        if (first + thread < pass.tree.width) {
            const LightNode node = element(pass.tree, first + thread);
            if (!box_touches(shape, node.low, node.high)) {
                if (node.escape > first + kThreads) atomicMax(resume, node.escape);
            } else if (node.light != kNoLight) {
                const LightRecord record = element(pass.lights, node.light);
                if (sphere_touches(shape, pass.view, record.position, record.range_squared)) light = node.light;
            }
        }
        if (light != kNoLight) atomicOr(accepted[thread >> 5], 1u << (thread & 31u));
        barrier();
        const uint earlier = count_bits(accepted[thread >> 5] & ((1u << (thread & 31u)) - 1u));
        const uint slot = count + earlier + (thread >= 32u ? count_bits(accepted[0]) : 0u);
        if (light != kNoLight && slot < kClusterCapacity) list[slot] = light;
        count += count_bits(accepted[0]) + count_bits(accepted[1]);
        first = resume;
        barrier();
    }
    return count > kClusterCapacity ? kClusterOverflow : count;
}

void run(uint cluster, uint thread) {
    const uint slice = cluster / kClustersInSlice;
    uint count = 0u;
    if (slice < kAssignedSlices) {
        const vec2 tile = vec2(to_real(cluster % kClusterColumns), to_real(cluster / kClusterColumns % kClusterRows));
        const vec2 depths = vec2(pass.grid.slice_depths[slice], pass.grid.slice_depths[slice + 1u]);
        count = assign(cluster_shape(pass.view, pass.grid.pixels_per_tile, tile, depths), thread);
    }
    if (thread == 0u) store(pass.clusters, cluster, count);
    for (uint slot = thread; slot < kClusterCapacity; slot += kThreads) {
        const bool used = count != kClusterOverflow && slot < count;
        store(pass.clusters, kClusters + cluster * kClusterCapacity + slot, used ? list[slot] : 0u);
    }
}

#include "common/layout/passes/light_clusters.h"
#include "common/shading/clusters.h"
#include "lib/pass.glsl"

const uint kThreads = 32u;

GROUP_PASS(LightClusters, 32)

// The group's first subgroup does the work, a node to each lane.
uint lanes() { return min(gl_SubgroupSize, kThreads); }

struct Subtree {
    uint node;
    uint first_light;
    uint lights;
};

// One of the `parts` subtrees, a power of two, that lie equally far below `subtree`; it may be empty. Every split is at
// the median, so finding it takes no reading.
Subtree part_of(Subtree subtree, uint part, uint parts) {
    for (uint bit = parts >> 1; bit != 0u; bit >>= 1) {
        const uint first_half = subtree.lights >> 1;
        subtree = (part & bit) == 0u ? Subtree(subtree.node + 1u, subtree.first_light, first_half)
                                     : Subtree(subtree.node + 2u * first_half, subtree.first_light + first_half,
                                               subtree.lights - first_half);
    }
    return subtree;
}

Subtree in_lane(const Subtree subtree, int lane) {
    const uvec3 words = subgroupShuffle(uvec3(subtree.node, subtree.first_light, subtree.lights), uint(lane));
    return Subtree(words.x, words.y, words.z);
}

bool touches(const ClusterShape shape, const Subtree subtree) {
    const LightNode node = element(pass.tree, subtree.lights == 0u ? 0u : subtree.node);
    return subtree.lights != 0u && box_touches(shape, node.low, node.high);
}

// Whether the lane's leaf of a twig is listed. Its box follows from its light, which is sooner found than its node.
bool is_listed(const ClusterShape shape, const Subtree twig) {
    const bool exists = gl_SubgroupInvocationID < twig.lights;
    const LightRecord light = element(pass.lights, exists ? twig.first_light + gl_SubgroupInvocationID : 0u);
    const float reach = light_reach(light.position, light.range_squared);
    const bool in_box = box_touches(shape, light.position - reach, light.position + reach);
    const bool near = sphere_touches(shape, pass.view, light.position, light.range_squared);
    return exists && in_box && near;
}

const int kTwigsAtOnce = 2;

// Takes the first few of the twigs that are `near`, so that their reads overlap.
uint assign_leaves(const ClusterShape shape, const Subtree twigs, inout uint near, uint list, uint count) {
    uint lights[kTwigsAtOnce];
    [[unroll]] for (int i = 0; i < kTwigsAtOnce; ++i) {
        Subtree twig = in_lane(twigs, max(findLSB(near), 0));
        twig.lights = near == 0u ? 0u : twig.lights;
        near &= near - 1u;
        lights[i] = is_listed(shape, twig) ? twig.first_light + gl_SubgroupInvocationID : kNoLight;
    }
    [[unroll]] for (int i = 0; i < kTwigsAtOnce; ++i) {
        const uvec4 ballot = subgroupBallot(lights[i] != kNoLight);
        const uint slot = count + subgroupBallotExclusiveBitCount(ballot);
        if (lights[i] != kNoLight && slot < kClusterCapacity) store(pass.clusters, list + slot, lights[i]);
        count += count_bits(ballot.x);
    }
    return count;
}

// Cuts the tree into boughs, each of those into a twig for each lane, and each twig into a leaf for each lane.
uint assign(const ClusterShape shape, uint list) {
    const Subtree tree = Subtree(0u, 0u, pass.lights.width);
    const uint rounded_up = 1u << (findMSB(max(tree.lights, 1u) - 1u) + 1);
    const uint parts = max(rounded_up / (lanes() * lanes()), 1u);
    uint count = 0u;
    for (uint first = 0u; first < parts && tree.lights != 0u; first += lanes()) {
        const uint part = first + gl_SubgroupInvocationID;
        const Subtree bough = part_of(tree, part, parts);
        const bool touched = part < parts && (parts == 1u || touches(shape, bough));
        for (uint open = subgroupBallot(touched).x; open != 0u; open &= open - 1u) {
            const Subtree twig = part_of(in_lane(bough, findLSB(open)), gl_SubgroupInvocationID, lanes());
            for (uint near = subgroupBallot(touches(shape, twig)).x; near != 0u;) {
                count = assign_leaves(shape, twig, near, list, count);
                if (count > kClusterCapacity) return kClusterOverflow;
            }
        }
    }
    return count;
}

void run(uint group, uint thread) {
    // Far clusters take longest, so they start first.
    const uint assigned = kAssignedSlices * kClustersInSlice;
    const uint cluster = group < assigned ? assigned - 1u - group : group;
    const uint slice = cluster / kClustersInSlice;
    const uint list = kClusters + cluster * kClusterCapacity;
    if (gl_SubgroupID != 0u) return;
    uint count = 0u;
    if (slice < kAssignedSlices) {
        const vec2 tile = vec2(to_real(cluster % kClusterColumns), to_real(cluster / kClusterColumns % kClusterRows));
        const vec2 depths = vec2(pass.grid.slice_depths[slice], pass.grid.slice_depths[slice + 1u]);
        count = assign(cluster_shape(pass.view, pass.grid.pixels_per_tile, tile, depths), list);
    }
    // An overflowing list is wiped after other lanes have filled it.
    if (count == kClusterOverflow) subgroupBarrier();
    if (subgroupElect()) store(pass.clusters, cluster, count);
    const uint used = count == kClusterOverflow ? 0u : count;
    for (uint slot = used + gl_SubgroupInvocationID; slot < kClusterCapacity; slot += lanes()) {
        store(pass.clusters, list + slot, 0u);
    }
}

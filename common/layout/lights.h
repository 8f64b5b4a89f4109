// Local lights, and the two structures that find the ones near a point.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

constexpr uint kPointLight = 0u;
constexpr uint kSpotLight = 1u;
constexpr uint kRectLight = 2u;
constexpr uint kNoLight = 0xffffffffu;
constexpr uint kNoShadow = 0xffffffffu;

/// Inverse-square falloff stops growing inside this distance.
constexpr float kLeastLightDistanceStuds = 0.5f;

/// Lights are stored, and summed, in the order of the tree's leaves. The first 16 bytes decide whether to read the
/// rest.
struct LightRecord {
    Float3 position;
    float range_squared;
    Float3 intensity;  // Times its colour.
    uint layers;
    Float3 direction;
    float inverse_range_squared;
    // A spot: the cosine from the axis, times x, plus y, runs from 0 to 1 across the cone's edge. A rect: half its
    // size, over the length of width_axis().
    Float2 shape;
    uint type;
    uint shadow;  // Its place among the shadowed lights, in scene order, or kNoShadow.
};
RECORD_BUFFER(LightRecord)

/// In depth-first order: a node's first child follows it, and `escape` is the node after its whole subtree.
struct LightNode {
    Float3 low;
    uint escape;
    Float3 high;
    uint light;  // kNoLight unless it is a leaf.
};
RECORD_BUFFER(LightNode)

constexpr uint kClusterColumns = 16u;
constexpr uint kClusterRows = 9u;
constexpr uint kClusterSlices = 24u;
constexpr uint kClustersInSlice = kClusterColumns * kClusterRows;
constexpr uint kClusters = kClustersInSlice * kClusterSlices;
constexpr float kNearestSliceStuds = 0.5f;
constexpr float kFarthestSliceStuds = 2000.0f;
/// Lists are made for the slices within reach. Anything farther uses the tree.
constexpr uint kAssignedSlices = 15u;
constexpr float kClusterReachStuds = 64.0f;
constexpr uint kClusterCapacity = 128u;
constexpr uint kClusterOverflow = 0xffffffffu;
constexpr uint kNoCluster = 0xffffffffu;

/// Cluster (column, row, slice) has the index column + 16 * row + 144 * slice. The cluster buffer holds kClusters
/// counts and then kClusters lists of kClusterCapacity light indices. Unused entries are 0.
struct ClusterGrid {
    float slice_depths[kAssignedSlices + 1u];  // Where each slice starts, in metres. Assignment and lookup share them.
    Float2 tiles_per_pixel;
    Float2 pixels_per_tile;
    float reach;
};

constexpr uint kCullByClusters = 0u;
constexpr uint kCullByTree = 1u;
constexpr uint kCullNothing = 2u;

struct LocalLights {
    ReadLightRecord lights;
    ReadLightNode tree;
    ReadR32Uint clusters;
    ClusterGrid grid;
    uint culling;
    float greatest_falloff;  // 1 / the least distance, squared.
};

END_LAYOUT

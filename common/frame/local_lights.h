// Keeps one view's light records and tree up to date, and plans their assignment to clusters.
#pragma once

#include "common/frame/lobe_tables.h"
#include "common/layout/lighting.h"

namespace twinlight {

/// The visible lights that cast shadows, as places in Snapshot::lights. LightRecord::shadow counts in this list.
using ShadowedLights = std::vector<uint>;

/// `light` is in world space.
LightRecord make_light_record(const Light& light, const Double3& origin);

ClusterGrid make_cluster_grid(Uint2 size, float stud);

class LocalLightPlanner {
public:
    /// Fills `lighting.local` and `lighting.tables`, and adds their feature bits.
    void plan(const Frame& frame, Lighting& lighting);

    const ShadowedLights& shadowed() const { return shadowed_; }

private:
    void update(const Frame& frame);

    std::vector<Float4> spheres_;
    std::vector<uint> order_;
    ShadowedLights shadowed_;
    Buffer<LightRecord> lights_;
    Buffer<LightNode> tree_;
    bool has_rects_ = false;
    bool has_shadowed_rects_ = false;
    LobeTablePlanner tables_;
};

}  // namespace twinlight

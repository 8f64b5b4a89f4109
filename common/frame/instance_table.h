// The scene's objects as one view sees them in one frame. Instance i is object i, hidden or not, so ids stay put.
#pragma once

#include "common/frame/frame.h"
#include "common/frame/mesh_table.h"

namespace twinlight {

struct Placement {
    Transform world;
    Bounds bounds;  ///< In world space, not relative to the origin.
    bool visible = true;
    bool stationary = true;
    uint flags = 0;  ///< kInstance*
};

struct InstanceTable {
    std::vector<Placement> placements;
    Bounds bounds;  ///< Of the visible ones.
    Geometry geometry;
    /// Rises whenever an object may have appeared, gone, or changed its mesh or material. Moving leaves it alone.
    uint membership = 0;

    void update(const Frame& frame, const MeshTable& meshes);

private:
    std::optional<Revisions> revisions_;
    bool any_moved_ = false;
};

}  // namespace twinlight

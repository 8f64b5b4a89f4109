// The scene's objects as one view sees them in one frame. Instance i is object i, hidden or not, so ids stay put.
#pragma once

#include "common/frame/frame.h"
#include "common/frame/mesh_table.h"

namespace twinlight {

struct Placement {
    Transform world;
    Bounds bounds;           ///< In world space, not relative to the origin.
    double rounding = 0;     ///< How far outside `bounds` a vertex may land when a pass places it.
    std::uint64_t mesh = 0;  ///< MeshEntry::serial
    std::uint64_t key = 0;   ///< Of mesh, transform and posture: equal keys mean the same triangles in the same place.
    bool visible = false;
    bool stationary = true;
    uint flags = 0;  ///< kInstance*
};

/// The kInstance* bits that do not depend on animation.
uint instance_flags(const Mesh& mesh, const Material& material, const Transform& world);

class InstanceTable {
public:
    /// Unless the scene was revised, it visits only the objects that are animated, deformed or have just moved.
    void update(const Frame& frame, MeshTable& meshes);

    std::vector<Placement> placements;
    std::vector<uint> moving;  ///< The objects that are not stationary, hidden or not.
    Bounds bounds;             ///< Of the visible ones.
    Geometry geometry;
    /// Rises whenever an object may have appeared, gone, or changed its mesh or material. Moving leaves it alone.
    uint membership = 0;
    /// Changes whenever a stationary object may have changed in any way. No two tables ever have the same.
    std::uint64_t stationary_serial = 0;

private:
    struct Changes;

    void number_triangles(const Frame& frame);
    void place(const Frame& frame, MeshTable& meshes, uint index, Changes& changes);
    Uint2 deform(MeshTable& meshes, uint index, const MeshEntry& mesh, const Posture& posture, bool has_past);
    void upload(const Frame& frame, const std::vector<uint>& changed);

    std::optional<Revisions> revisions_;
    std::uint64_t mesh_layout_ = 0;
    Double3 origin_;
    std::vector<Instance> instances_;
    std::vector<uint> blocks_;
    std::vector<uint> restless_;  // Those that the next update must visit.
    Bounds settled_bounds_;       // Of the rest.
    std::map<uint, Deformation> deformations_;
    Buffer<Instance> buffer_;
};

}  // namespace twinlight

// The scene's meshes, in the buffers that all views share.
#pragma once

#include "common/frame/arena.h"
#include "common/frame/deformation.h"
#include "common/frame/meshlets.h"

namespace twinlight {

/// The buffers in which a mesh takes room.
enum MeshPart : uint {
    kVertexPart,
    kSecondUvPart,
    kIndexPart,
    kMeshletPart,
    kMeshletVertexPart,
    kMeshletTrianglePart,
    kJointPart,
    kMorphPart,
    kMeshParts,
};

struct MeshEntry {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const MeshletSet> meshlets;
    MeshReach reach;
    std::uint64_t serial = 0;  ///< No other mesh has had it.
    uint first_vertex = 0;
    uint first_second_uv = 0;
    uint first_index = 0;
    uint first_meshlet = 0;
    uint first_joint_weights = 0;
    uint first_morph_offset = 0;
    std::array<ArenaRange, kMeshParts> ranges{};
};

struct MeshTable {
    std::vector<MeshEntry> entries;  ///< Indexed like Scene::meshes.
    Buffer<Vertex> vertices;         ///< Those of the meshes, and spare ones for the deformer.
    Buffer<Rg32f> second_uvs;
    Buffer<R32Uint> indices;
    Buffer<Meshlet> meshlets;
    Buffer<R32Uint> meshlet_vertices;
    Buffer<Rg32Uint> meshlet_triangles;
    Deformer deformer;
    std::uint64_t layout = 0;  ///< Changes when the buffers or the places in them do.

    /// Does nothing unless meshes or objects were revised, and then uploads only the meshes that are new.
    void update(PlanBuilder& builder, const Scene& scene);

    /// A number that it has not given before, to tell versions of things apart.
    std::uint64_t new_serial() { return ++serials_; }

private:
    /// Returns the indices of the new ones.
    std::vector<uint> replace_entries(const Scene& scene);
    void take_room(MeshEntry& entry);
    void declare_buffers(PlanBuilder& builder);
    void upload(PlanBuilder& builder, const MeshEntry& entry) const;

    std::optional<Revisions> revisions_;
    std::array<Arena, kMeshParts> arenas_;
    ArenaRange spare_vertices_;
    std::uint64_t serials_ = 0;
};

}  // namespace twinlight

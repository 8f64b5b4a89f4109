// The scene's meshes, laid end to end in the buffers that all views share.
#pragma once

#include "common/frame/meshlets.h"
#include "common/frame/plan_builder.h"
#include "common/scene/scene.h"

namespace twinlight {

struct MeshEntry {
    std::shared_ptr<const Mesh> mesh;
    std::shared_ptr<const MeshletSet> meshlets;
    Bounds bounds;
    uint first_vertex = 0;
    uint first_second_uv = 0;
    uint first_index = 0;
    uint first_meshlet = 0;
};

struct MeshTable {
    std::vector<MeshEntry> entries;  ///< Indexed like Scene::meshes.
    Buffer<Vertex> vertices;
    Buffer<Rg32f> second_uvs;
    Buffer<R32Uint> indices;
    Buffer<Meshlet> meshlets;
    Buffer<R32Uint> meshlet_vertices;
    Buffer<Rg32Uint> meshlet_triangles;
    std::optional<uint> revision;

    /// Does nothing unless the meshes were revised, and then prepares only those that are new.
    void update(PlanBuilder& builder, const Scene& scene);
};

}  // namespace twinlight

#include "common/frame/mesh_table.h"

#include <unordered_map>

#include "common/support/parallel.h"

namespace twinlight {
namespace {

std::vector<MeshEntry> prepare(const Scene& scene, const std::vector<MeshEntry>& earlier) {
    std::unordered_map<const Mesh*, const MeshEntry*> known;
    for (const MeshEntry& entry : earlier) known[entry.mesh.get()] = &entry;
    std::vector<MeshEntry> entries(scene.meshes.size());
    parallel_for(entries.size(), [&](std::size_t i) {
        const auto& mesh = scene.meshes[i];
        const auto found = known.find(mesh.get());
        entries[i] = found != known.end()
                         ? *found->second
                         : MeshEntry{mesh, std::make_shared<const MeshletSet>(build_meshlets(*mesh)), reach_of(*mesh)};
    });
    return entries;
}

/// Adds to a running total and returns what it was.
uint take(uint& total, std::size_t count) { return (total += static_cast<uint>(count)) - static_cast<uint>(count); }

}  // namespace

void MeshTable::update(PlanBuilder& builder, const Scene& scene) {
    const bool meshes_revised = !revisions_ || revisions_->meshes != scene.revisions.meshes;
    if (!meshes_revised && revisions_->objects == scene.revisions.objects) return;
    revisions_ = scene.revisions;
    const uint wanted = deformer.assign_room(scene);
    if (meshes_revised) {
        entries = prepare(scene, entries);
        for (MeshEntry& entry : entries) {
            if (entry.serial == 0) entry.serial = new_serial();
        }
    }
    if (!meshes_revised && wanted <= spare_vertices_) return;
    spare_vertices_ = wanted;
    lay_out(builder);
}

void MeshTable::lay_out(PlanBuilder& builder) {
    layout = new_serial();
    uint vertex_count = 0;
    uint uv_count = 0;
    uint index_count = 0;
    std::vector<Meshlet> all_meshlets;
    std::vector<uint> all_vertices;
    std::vector<Uint2> all_triangles;
    for (MeshEntry& entry : entries) {
        entry.first_vertex = take(vertex_count, entry.mesh->vertices.size());
        entry.first_second_uv = take(uv_count, entry.mesh->second_uvs.size());
        entry.first_index = take(index_count, entry.mesh->indices.size());
        entry.first_meshlet = static_cast<uint>(all_meshlets.size());
        for (Meshlet meshlet : entry.meshlets->meshlets) {
            meshlet.first_vertex += static_cast<uint>(all_vertices.size());
            meshlet.first_triangle += static_cast<uint>(all_triangles.size());
            all_meshlets.push_back(meshlet);
        }
        all_vertices.insert(all_vertices.end(), entry.meshlets->vertices.begin(), entry.meshlets->vertices.end());
        all_triangles.insert(all_triangles.end(), entry.meshlets->triangles.begin(), entry.meshlets->triangles.end());
    }
    meshlets = builder.table<Meshlet>("meshlets", std::move(all_meshlets), Role::kPrivate);
    meshlet_vertices = builder.table<R32Uint>("meshlet_vertices", std::move(all_vertices), Role::kPrivate);
    meshlet_triangles = builder.table<Rg32Uint>("meshlet_triangles", std::move(all_triangles), Role::kPrivate);

    deformer.lay_out(builder, entries, vertex_count);
    vertices = builder.buffer<Vertex>("vertices", {vertex_count + spare_vertices_, 1},
                                      spare_vertices_ > 0 ? Role::kHistory : Role::kInput);
    second_uvs = builder.buffer<Rg32f>("second_uvs", {uv_count, 1}, Role::kInput);
    indices = builder.buffer<R32Uint>("indices", {index_count, 1}, Role::kInput);
    for (const MeshEntry& entry : entries) {
        builder.upload(vertices, entry.first_vertex, std::span(entry.mesh->vertices), entry.mesh);
        builder.upload(second_uvs, entry.first_second_uv, std::span(entry.mesh->second_uvs), entry.mesh);
        builder.upload(indices, entry.first_index, std::span(entry.mesh->indices), entry.mesh);
    }
}

}  // namespace twinlight

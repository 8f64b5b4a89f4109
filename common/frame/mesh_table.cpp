#include "common/frame/mesh_table.h"

#include "common/support/parallel.h"

namespace twinlight {
namespace {

uint first_of(const MeshEntry& entry, MeshPart part) { return static_cast<uint>(entry.ranges[part].first); }

}  // namespace

void MeshTable::update(PlanBuilder& builder, const Scene& scene) {
    const bool meshes_revised = !revisions_ || revisions_->meshes != scene.revisions.meshes;
    if (!meshes_revised && revisions_->objects == scene.revisions.objects) return;
    revisions_ = scene.revisions;
    const uint wanted = deformer.assign_room(scene);
    if (!meshes_revised && wanted <= spare_vertices_.count) return;

    const std::vector<uint> changed = replace_entries(scene);
    for (const uint index : changed) take_room(entries[index]);
    if (wanted > spare_vertices_.count) {
        arenas_[kVertexPart].give_back(spare_vertices_);
        spare_vertices_ = arenas_[kVertexPart].take(wanted);
        deformer.move_rooms(static_cast<uint>(spare_vertices_.first));
    }
    declare_buffers(builder);
    for (const uint index : changed) upload(builder, entries[index]);
    layout = new_serial();
}

std::vector<uint> MeshTable::replace_entries(const Scene& scene) {
    std::vector<uint> changed;
    entries.resize(std::max(entries.size(), scene.meshes.size()));
    for (uint i = 0; i < entries.size(); ++i) {
        if (i < scene.meshes.size() && entries[i].mesh == scene.meshes[i]) continue;
        for (uint part = 0; part < kMeshParts; ++part) arenas_[part].give_back(entries[i].ranges[part]);
        if (i < scene.meshes.size()) changed.push_back(i);
    }
    entries.resize(scene.meshes.size());
    parallel_for(changed.size(), [&](std::size_t i) {
        const auto& mesh = scene.meshes[changed[i]];
        entries[changed[i]] = {mesh, std::make_shared<const MeshletSet>(build_meshlets(*mesh)), reach_of(*mesh)};
    });
    return changed;
}

void MeshTable::take_room(MeshEntry& entry) {
    const Mesh& mesh = *entry.mesh;
    const auto take = [&](MeshPart part, std::size_t count) {
        entry.ranges[part] = arenas_[part].take(count);
        return first_of(entry, part);
    };
    entry.serial = new_serial();
    entry.first_vertex = take(kVertexPart, mesh.vertices.size());
    entry.first_second_uv = take(kSecondUvPart, mesh.second_uvs.size());
    entry.first_index = take(kIndexPart, mesh.indices.size());
    entry.first_meshlet = take(kMeshletPart, entry.meshlets->meshlets.size());
    entry.first_joint_weights = take(kJointPart, mesh.influences.size());
    entry.first_morph_offset = take(kMorphPart, mesh.morph_targets.size() * mesh.vertices.size());
    take(kMeshletVertexPart, entry.meshlets->vertices.size());
    take(kMeshletTrianglePart, entry.meshlets->triangles.size());
}

void MeshTable::declare_buffers(PlanBuilder& builder) {
    vertices = arenas_[kVertexPart].buffer<Vertex>(builder, "vertices",
                                                   spare_vertices_.count > 0 ? Role::kHistory : Role::kInput);
    second_uvs = arenas_[kSecondUvPart].buffer<Rg32f>(builder, "second_uvs");
    indices = arenas_[kIndexPart].buffer<R32Uint>(builder, "indices");
    meshlets = arenas_[kMeshletPart].buffer<Meshlet>(builder, "meshlets", Role::kPrivate);
    meshlet_vertices = arenas_[kMeshletVertexPart].buffer<R32Uint>(builder, "meshlet_vertices", Role::kPrivate);
    meshlet_triangles = arenas_[kMeshletTrianglePart].buffer<Rg32Uint>(builder, "meshlet_triangles", Role::kPrivate);
    deformer.joint_weights = arenas_[kJointPart].buffer<JointWeights>(builder, "joint_weights");
    deformer.morph_offsets = arenas_[kMorphPart].buffer<MorphOffset>(builder, "morph_offsets");
}

void MeshTable::upload(PlanBuilder& builder, const MeshEntry& entry) const {
    const Mesh& mesh = *entry.mesh;
    builder.upload(vertices, entry.first_vertex, std::span(mesh.vertices), entry.mesh);
    builder.upload(second_uvs, entry.first_second_uv, std::span(mesh.second_uvs), entry.mesh);
    builder.upload(indices, entry.first_index, std::span(mesh.indices), entry.mesh);
    builder.upload(deformer.joint_weights, entry.first_joint_weights, std::span(mesh.influences), entry.mesh);
    builder.upload(deformer.morph_offsets, entry.first_morph_offset, morph_offsets_of(mesh));

    const MeshletSet& set = *entry.meshlets;
    std::vector<Meshlet> placed = set.meshlets;
    for (Meshlet& meshlet : placed) {
        meshlet.first_vertex += first_of(entry, kMeshletVertexPart);
        meshlet.first_triangle += first_of(entry, kMeshletTrianglePart);
    }
    builder.upload(meshlets, entry.first_meshlet, std::move(placed));
    builder.upload(meshlet_vertices, first_of(entry, kMeshletVertexPart), std::span(set.vertices), entry.meshlets);
    builder.upload(meshlet_triangles, first_of(entry, kMeshletTrianglePart), std::span(set.triangles), entry.meshlets);
}

}  // namespace twinlight

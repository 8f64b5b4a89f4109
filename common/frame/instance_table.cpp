#include "common/frame/instance_table.h"

#include "common/support/error.h"

namespace twinlight {
namespace {

constexpr std::size_t kMostTriangleBlocks = std::size_t{1} << (32 - kTriangleBlockBits);

uint flags_of(const Mesh& mesh, const Material& material, const Transform& world) {
    return (determinant(world) < 0 ? kInstanceMirrored : 0) | (material.double_sided ? kInstanceDoubleSided : 0) |
           (material.alpha_mode == AlphaMode::kMask ? kInstanceMasked : 0) | (mesh.has_normals ? 0 : kInstanceFlat) |
           (mesh.has_tangents && mesh.has_normals ? kInstanceHasTangents : 0) |
           (mesh.has_colors ? kInstanceHasColors : 0) | (mesh.second_uvs.empty() ? 0 : kInstanceHasSecondUv);
}

std::size_t blocks_of(const Mesh& mesh) { return (mesh.indices.size() / 3 + kTriangleBlock - 1) / kTriangleBlock; }

std::vector<uint> block_table(const Scene& scene) {
    std::vector<uint> table;
    for (uint i = 0; i < scene.objects.size(); ++i) {
        const std::size_t blocks = blocks_of(*scene.meshes[scene.objects[i].mesh]);
        if (table.size() + blocks > kMostTriangleBlocks)
            throw InputError("the scene has more triangles than 32-bit ids can name");
        table.insert(table.end(), blocks, i);
    }
    return table;
}

}  // namespace

void InstanceTable::update(const Frame& frame, const MeshTable& meshes) {
    const Scene& scene = frame.scene;
    const bool revised = !revisions_ || revisions_->objects != scene.revisions.objects ||
                         revisions_->meshes != scene.revisions.meshes ||
                         revisions_->materials != scene.revisions.materials;
    revisions_ = scene.revisions;
    if (!revised && !frame.nodes_changed && !any_moved_) return;
    if (revised) geometry.block_instances = frame.table<R32Uint>("block_instances", block_table(scene));

    const std::size_t known = frame.age > 0 ? placements.size() : 0;
    placements.resize(scene.objects.size());
    std::vector<Instance> instances(placements.size());
    bool members_changed = revised;
    bounds = {};
    any_moved_ = false;
    uint first_triangle = 0;
    for (std::size_t i = 0; i < placements.size(); ++i) {
        const Object& object = scene.objects[i];
        const MeshEntry& mesh = meshes.entries[object.mesh];
        const NodeState& node = frame.snapshot.nodes[object.node];
        Placement& placement = placements[i];
        const Transform previous = i < known ? placement.world : node.world;
        const bool stationary =
            object.mobility == Mobility::kInferred ? !node.animated : object.mobility == Mobility::kStationary;
        const bool visible = node.visible && (stationary || !frame.stationary_only);
        members_changed = members_changed || placement.visible != visible;
        any_moved_ = any_moved_ || previous != node.world;
        placement = {.world = node.world,
                     .bounds = transformed(mesh.bounds, node.world),
                     .visible = visible,
                     .stationary = stationary,
                     .flags = flags_of(*mesh.mesh, scene.materials[object.material], node.world) |
                              (previous != node.world ? kInstanceMoved : 0)};
        if (placement.visible) bounds.add(placement.bounds);
        instances[i] = {.world_from_object = to_affine(node.world, frame.origin),
                        .previous_world_from_object = to_affine(previous, frame.origin),
                        .first_triangle = first_triangle,
                        .first_index = mesh.first_index,
                        .first_vertex = mesh.first_vertex,
                        .flags = placement.flags,
                        .material = object.material,
                        .layers = object.layers,
                        .previous_first_vertex = mesh.first_vertex,
                        .first_second_uv = mesh.first_second_uv};
        first_triangle += static_cast<uint>(blocks_of(*mesh.mesh)) * kTriangleBlock;
    }
    if (members_changed) ++membership;
    geometry.vertices = meshes.vertices;
    geometry.second_uvs = meshes.second_uvs;
    geometry.indices = meshes.indices;
    geometry.instances = frame.table<Instance>("instances", std::move(instances));
}

}  // namespace twinlight

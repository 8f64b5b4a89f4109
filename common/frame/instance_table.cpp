#include "common/frame/instance_table.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/support/error.h"
#include "common/support/hash.h"

namespace twinlight {
namespace {

constexpr std::size_t kMostTriangleBlocks = std::size_t{1} << (32 - kTriangleBlockBits);
/// More than the relative error of transforming a vertex in floats.
constexpr double kTransformRounding = 0x1p-20;
/// Changed instances this close together are uploaded in one piece, since each piece costs a device a command.
constexpr uint kUploadGap = 64;

}  // namespace

uint instance_flags(const Mesh& mesh, const Material& material, const Transform& world) {
    return (determinant(world) < 0 ? kInstanceMirrored : 0) | (material.double_sided ? kInstanceDoubleSided : 0) |
           (material.alpha_mode == AlphaMode::kMask ? kInstanceMasked : 0) | (mesh.has_normals ? 0 : kInstanceFlat) |
           (mesh.has_tangents && mesh.has_normals ? kInstanceHasTangents : 0) |
           (mesh.has_colors ? kInstanceHasColors : 0) | (mesh.second_uvs.empty() ? 0 : kInstanceHasSecondUv);
}

struct InstanceTable::Changes {
    std::vector<uint> instances;
    bool members = false;
    bool stationary = false;
};

void InstanceTable::update(const Frame& frame, MeshTable& meshes) {
    const Revisions& revisions = frame.scene.revisions;
    const bool materials_or_meshes =
        !revisions_ || revisions_->materials != revisions.materials || mesh_layout_ != meshes.layout;
    const bool revised = materials_or_meshes || revisions_->objects != revisions.objects || origin_ != frame.origin;
    revisions_ = revisions;
    mesh_layout_ = meshes.layout;
    origin_ = frame.origin;

    Changes changes{.members = materials_or_meshes || placements.size() != frame.scene.objects.size(),
                    .stationary = revised};
    std::vector<uint> visited = std::exchange(restless_, {});
    if (revised) {
        number_triangles(frame);
        visited.resize(placements.size());
        std::iota(visited.begin(), visited.end(), 0u);
        moving.clear();
        settled_bounds_ = {};
    }
    bounds = {};
    for (const uint index : visited) {
        place(frame, meshes, index, changes);
        const Placement& placement = placements[index];
        if (revised && !placement.stationary) moving.push_back(index);
        // Another view may have used a deformed object's vertices for a posture of its own.
        const bool restless = (placement.flags & (kInstanceMoved | kInstanceDeformed)) != 0 ||
                              frame.snapshot.nodes[frame.scene.objects[index].node].animated;
        if (restless) restless_.push_back(index);
        if (placement.visible) (restless ? bounds : settled_bounds_).add(placement.bounds);
    }
    bounds.add(settled_bounds_);
    if (changes.members) ++membership;
    if (changes.stationary) stationary_serial = meshes.new_serial();

    upload(frame, changes.instances);
    meshes.deformer.flush(frame.builder, meshes.vertices);
    geometry.vertices = meshes.vertices;
    geometry.second_uvs = meshes.second_uvs;
    geometry.indices = meshes.indices;
    geometry.instances = buffer_;
}

void InstanceTable::number_triangles(const Frame& frame) {
    const Scene& scene = frame.scene;
    placements.resize(scene.objects.size());
    instances_.resize(scene.objects.size());
    std::vector<uint> blocks;
    blocks.reserve(blocks_.size());
    for (uint i = 0; i < scene.objects.size(); ++i) {
        const std::size_t triangles = scene.meshes[scene.objects[i].mesh]->indices.size() / 3;
        const std::size_t count = (triangles + kTriangleBlock - 1) / kTriangleBlock;
        if (blocks.size() + count > kMostTriangleBlocks)
            throw InputError("the scene has more triangles than 32-bit ids can name");
        instances_[i].first_triangle = static_cast<uint>(blocks.size()) * kTriangleBlock;
        blocks.insert(blocks.end(), count, i);
    }
    if (blocks == blocks_ && geometry.block_instances.id() != 0) return;
    blocks_ = blocks;
    geometry.block_instances = frame.table<R32Uint>("block_instances", std::move(blocks));
    buffer_ = {};
}

void InstanceTable::place(const Frame& frame, MeshTable& meshes, uint index, Changes& changes) {
    const Scene& scene = frame.scene;
    const Object& object = scene.objects[index];
    const MeshEntry& mesh = meshes.entries[object.mesh];
    const Posture posture = posture_of(scene, frame.snapshot, object);
    const Placement before = placements[index];
    const bool has_past = frame.age > 0 && before.visible && before.mesh == mesh.serial;
    const Transform& previous_world = has_past ? before.world : posture.world;
    const bool stationary = object.mobility == Mobility::kInferred ? !is_animated(scene, frame.snapshot, object)
                                                                   : object.mobility == Mobility::kStationary;
    const Bounds local = posed_bounds(mesh.reach, posture);
    Placement& placement = placements[index];
    placement = {.world = posture.world,
                 .bounds = transformed(local, posture.world),
                 .rounding = kTransformRounding * (magnitude(local) * largest_stretch(posture.world) +
                                                   length(posture.world.origin - frame.origin)),
                 .mesh = mesh.serial,
                 .key = hash_values(mesh.serial, posture.world),
                 .visible = frame.snapshot.nodes[object.node].visible && (stationary || !frame.stationary_only),
                 .stationary = stationary,
                 .flags = instance_flags(*mesh.mesh, scene.materials[object.material], posture.world)};

    Uint2 first_vertices(mesh.first_vertex);
    if (is_deformed(scene, object)) placement.flags |= kInstanceDeformed;
    if (is_deformed(scene, object) && placement.visible) {
        first_vertices = deform(meshes, index, mesh, posture, has_past && (before.flags & kInstanceDeformed) != 0);
        placement.key = hash_values(placement.key, deformations_.at(index).key);
    }
    if (previous_world != posture.world || first_vertices.x != first_vertices.y) placement.flags |= kInstanceMoved;

    Instance& stored = instances_[index];
    const Instance instance{.world_from_object = to_affine(posture.world, frame.origin),
                            .previous_world_from_object = to_affine(previous_world, frame.origin),
                            .first_triangle = stored.first_triangle,
                            .first_index = mesh.first_index,
                            .first_vertex = first_vertices.x,
                            .flags = placement.flags,
                            .material = object.material,
                            .layers = object.layers,
                            .previous_first_vertex = first_vertices.y,
                            .first_second_uv = mesh.first_second_uv};
    const bool shown_or_hidden = before.visible != placement.visible;
    changes.members |= shown_or_hidden || before.mesh != mesh.serial || stored.material != object.material;
    changes.stationary |= stationary && (shown_or_hidden || before.key != placement.key);
    using Words = std::array<uint, sizeof(Instance) / sizeof(uint)>;
    if (std::bit_cast<Words>(stored) != std::bit_cast<Words>(instance)) changes.instances.push_back(index);
    stored = instance;
}

Uint2 InstanceTable::deform(MeshTable& meshes, uint index, const MeshEntry& mesh, const Posture& posture,
                            bool has_past) {
    Deformation now(mesh, posture);
    const Uint2 first_vertices = meshes.deformer.request(index, mesh, now, has_past ? deformations_.at(index) : now);
    deformations_.insert_or_assign(index, std::move(now));
    return first_vertices;
}

void InstanceTable::upload(const Frame& frame, const std::vector<uint>& changed) {
    // Probes are captured several times in one plan, and each capture's passes must keep their own table.
    if (buffer_.id() == 0 || buffer_.width != instances_.size() || (frame.stationary_only && !changed.empty())) {
        buffer_ = frame.table<Instance>("instances", instances_);
        return;
    }
    for (auto first = changed.begin(); first != changed.end();) {
        const auto gap = std::adjacent_find(first, changed.end(), [](uint a, uint b) { return b - a > kUploadGap; });
        const auto last = gap == changed.end() ? gap - 1 : gap;
        frame.builder.upload(buffer_, *first, std::vector(instances_.begin() + *first, instances_.begin() + *last + 1));
        first = last + 1;
    }
}

}  // namespace twinlight

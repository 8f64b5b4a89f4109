#include "common/frame/deformation.h"

#include <algorithm>
#include <utility>

#include "common/frame/mesh_table.h"
#include "common/layout/passes/deform.h"
#include "common/scene/limits.h"
#include "common/support/hash.h"

namespace twinlight {

std::vector<MorphOffset> morph_offsets_of(const Mesh& mesh) {
    std::vector<MorphOffset> offsets;
    for (const MorphTarget& target : mesh.morph_targets) {
        for (std::size_t i = 0; i < target.positions.size(); ++i) {
            const auto at = [&](const std::vector<Float3>& list) {
                return list.empty() ? Float4() : Float4(list[i], 0);
            };
            offsets.push_back({at(target.positions), at(target.normals), at(target.tangents)});
        }
    }
    return offsets;
}

Deformation::Deformation(const MeshEntry& mesh, const Posture& posture) : weights(posture.weights) {
    joints.reserve(posture.joints.size());
    for (const Transform& joint : posture.joints) joints.push_back(to_affine(joint, {}));
    key = hash_bytes(std::as_bytes(std::span(weights)), hash_bytes(std::as_bytes(std::span(joints)), mesh.serial));
}

uint Deformer::assign_room(const Scene& scene) {
    std::map<uint, Room> rooms;
    std::uint64_t total = 0;
    for (uint i = 0; i < scene.objects.size(); ++i) {
        if (!is_deformed(scene, scene.objects[i])) continue;
        Room room{static_cast<uint>(2 * total),
                  static_cast<uint>(scene.meshes[scene.objects[i].mesh]->vertices.size())};
        kDeformedVertexLimit.check(total += room.vertex_count);
        const auto old = rooms_.find(i);
        if (old != rooms_.end() && old->second.first == room.first && old->second.vertex_count == room.vertex_count)
            room.keys = old->second.keys;
        rooms.emplace(i, room);
    }
    rooms_ = std::move(rooms);
    return static_cast<uint>(2 * total);
}

void Deformer::move_rooms(uint first_spare) {
    first_spare_ = first_spare;
    for (auto& [object, room] : rooms_) room.keys = {};
}

Uint2 Deformer::request(uint object, const MeshEntry& mesh, const Deformation& now, const Deformation& before) {
    Room& room = rooms_.at(object);
    const uint half = room.keys[0] != now.key && (room.keys[1] == now.key || room.keys[0] == before.key) ? 1 : 0;
    const uint first = fill(room, half, mesh, now);
    return {first, before.key == now.key ? first : fill(room, 1 - half, mesh, before)};
}

uint Deformer::fill(Room& room, uint half, const MeshEntry& mesh, const Deformation& deformation) {
    const uint destination = first_spare_ + room.first + half * room.vertex_count;
    if (std::exchange(room.keys[half], deformation.key) == deformation.key) return destination;

    const uint first_joint = deformation.joints.empty() ? kNoSkin : static_cast<uint>(joints_.size());
    const auto first_morph = static_cast<uint>(morphs_.size());
    joints_.insert(joints_.end(), deformation.joints.begin(), deformation.joints.end());
    for (uint i = 0; i < deformation.weights.size(); ++i) {
        if (const float weight = deformation.weights[i]; weight != 0)
            morphs_.emplace_back(mesh.first_morph_offset + i * room.vertex_count, std::bit_cast<uint>(weight));
    }
    for (uint first = 0; first < room.vertex_count; first += kJobVertices) {
        jobs_.push_back({.first_source = mesh.first_vertex + first,
                         .first_destination = destination + first,
                         .vertex_count = std::min(room.vertex_count - first, kJobVertices),
                         .first_in_mesh = first,
                         .first_joint_weights = mesh.first_joint_weights,
                         .first_joint = first_joint,
                         .first_morph = first_morph,
                         .morph_count = static_cast<uint>(morphs_.size()) - first_morph});
    }
    return destination;
}

void Deformer::flush(PlanBuilder& builder, const Buffer<Vertex>& vertices) {
    if (jobs_.empty()) return;
    std::uint64_t count = 0;
    for (const DeformJob& job : jobs_) count += job.vertex_count;
    builder.count("vertices_deformed", count);
    const Uint2 extent(kJobVertices, static_cast<uint>(jobs_.size()));
    builder.add(Deform{.jobs = builder.table<DeformJob>("deform.jobs", std::exchange(jobs_, {})),
                       .joints = builder.table<Affine>("deform.joints", std::exchange(joints_, {})),
                       .morphs = builder.table<Rg32Uint>("deform.morphs", std::exchange(morphs_, {})),
                       .joint_weights = joint_weights,
                       .morph_offsets = morph_offsets,
                       .vertices = vertices,
                       .extent = extent});
}

}  // namespace twinlight

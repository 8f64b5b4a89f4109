#include "reference/truth/pose.h"

#include <algorithm>

#include "common/math/packing.h"

namespace twinlight::truth {
namespace {

struct PosedVertex {
    Double3 position;
    Double3 normal;
    Double3 tangent;
};

PosedVertex morphed(const Mesh& mesh, std::size_t index, const std::vector<float>& weights) {
    const Vertex& vertex = mesh.vertices[index];
    PosedVertex point{Double3(vertex.position), Double3(unpack_direction(vertex.normal)),
                      Double3(unpack_direction(vertex.tangent & ~1u))};
    for (std::size_t i = 0; i < std::min(weights.size(), mesh.morph_targets.size()); ++i) {
        const MorphTarget& target = mesh.morph_targets[i];
        if (!target.positions.empty()) point.position += Double3(target.positions[index] * weights[i]);
        if (!target.normals.empty()) point.normal += Double3(target.normals[index] * weights[i]);
        if (!target.tangents.empty()) point.tangent += Double3(target.tangents[index] * weights[i]);
    }
    return point;
}

PosedVertex skinned(const PosedVertex& point, const Influence& influence, const std::vector<Transform>& joints) {
    Transform blend{{}, {}, {}, {}};
    const auto add = [&](uint joint, double weight) {
        if (weight == 0) return;
        const Transform& m = joints[joint];
        blend = {blend.x + m.x * weight, blend.y + m.y * weight, blend.z + m.z * weight,
                 blend.origin + m.origin * weight};
    };
    add(influence.joints.x, influence.weights.x);
    add(influence.joints.y, influence.weights.y);
    add(influence.joints.z, influence.weights.z);
    add(influence.joints.w, influence.weights.w);
    const Transform cofactors{cross(blend.y, blend.z), cross(blend.z, blend.x), cross(blend.x, blend.y), {}};
    return {blend.point(point.position), cofactors.vector(point.normal), blend.vector(point.tangent)};
}

}  // namespace

Posed pose(const Scene& scene, const Snapshot& snapshot, const Object& object) {
    const Mesh& rest = *scene.meshes[object.mesh];
    const NodeState& node = snapshot.nodes[object.node];
    const bool has_skin = object.skin != kNone && !rest.influences.empty();
    if (!has_skin && (rest.morph_targets.empty() || node.morph_weights.empty()))
        return {scene.meshes[object.mesh], node.world};

    // Skinned vertices are kept relative to the first joint, so that floats hold them far from the origin too.
    Transform world = node.world;
    std::vector<Transform> joints;
    if (has_skin) {
        const Skin& skin = scene.skins[object.skin];
        world = {.origin = snapshot.nodes[skin.joints.front()].world.origin};
        for (std::size_t i = 0; i < skin.joints.size(); ++i) {
            joints.push_back(snapshot.nodes[skin.joints[i]].world * skin.joint_from_mesh[i]);
            joints.back().origin -= world.origin;
        }
    }
    auto mesh = std::make_shared<Mesh>(rest);
    for (std::size_t i = 0; i < rest.vertices.size(); ++i) {
        PosedVertex point = morphed(rest, i, node.morph_weights);
        if (has_skin) point = skinned(point, rest.influences[i], joints);
        Vertex& vertex = mesh->vertices[i];
        vertex.position = Float3(point.position);
        vertex.normal = pack_direction(Float3(normalized(point.normal)));
        vertex.tangent = pack_tangent(Float3(normalized(point.tangent)), (vertex.tangent & 1u) != 0 ? -1.0f : 1.0f);
    }
    return {std::move(mesh), world};
}

}  // namespace twinlight::truth

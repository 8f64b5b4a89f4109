#include "common/scene/posture.h"

#include <algorithm>
#include <cmath>

#include "common/scene/limits.h"

namespace twinlight {
namespace {

/// More than the relative error of one morph target, or of blending four joints, in floats.
constexpr double kRounding = 0x1p-20;

Bounds scaled(const Bounds& bounds, double factor) {
    Bounds result;
    result.add(bounds.low * factor);
    result.add(bounds.high * factor);
    return result;
}

Bounds sum(const Bounds& a, const Bounds& b) { return {a.low + b.low, a.high + b.high}; }

}  // namespace

double magnitude(const Bounds& bounds) {
    if (bounds.empty()) return 0;
    return std::max({-bounds.low.x, -bounds.low.y, -bounds.low.z, bounds.high.x, bounds.high.y, bounds.high.z});
}

Bounds widened(const Bounds& bounds, double margin) {
    return bounds.empty() ? bounds : Bounds{bounds.low - margin, bounds.high + margin};
}

bool is_deformed(const Scene& scene, const Object& object) {
    return object.skin != kNone || !scene.meshes[object.mesh]->morph_targets.empty();
}

bool is_animated(const Scene& scene, const Snapshot& snapshot, const Object& object) {
    const auto animated = [&](uint node) { return snapshot.nodes[node].animated; };
    return animated(object.node) ||
           (object.skin != kNone && std::ranges::any_of(scene.skins[object.skin].joints, animated));
}

Posture posture_of(const Scene& scene, const Snapshot& snapshot, const Object& object) {
    const NodeState& node = snapshot.nodes[object.node];
    Posture posture{.world = node.world};
    if (!scene.meshes[object.mesh]->morph_targets.empty()) posture.weights = node.morph_weights;
    if (object.skin == kNone) return posture;

    const Skin& skin = scene.skins[object.skin];
    const Transform& root = snapshot.nodes[skin.joints.front()].world;
    const Transform mirror{.x = {determinant(root * skin.joint_from_mesh.front()) < 0 ? -1.0 : 1.0, 0, 0}};
    posture.world = {.x = mirror.x, .origin = root.origin};
    posture.joints.reserve(skin.joints.size());
    for (std::size_t i = 0; i < skin.joints.size(); ++i) {
        Transform joint = snapshot.nodes[skin.joints[i]].world;
        joint.origin -= root.origin;
        posture.joints.push_back(mirror * joint * skin.joint_from_mesh[i]);
    }
    return posture;
}

MeshReach reach_of(const Mesh& mesh) {
    MeshReach reach{.rest = bounds_of(mesh)};
    for (const MorphTarget& target : mesh.morph_targets) {
        Bounds& offsets = reach.by_target.emplace_back();
        for (const Float3& offset : target.positions) offsets.add(Double3(offset));
    }
    for (std::size_t i = 0; i < mesh.influences.size(); ++i) {
        const auto& [joints, weights] = mesh.influences[i];
        double total = 0;
        for (const auto& [joint, weight] : {std::pair(joints.x, weights.x), std::pair(joints.y, weights.y),
                                            std::pair(joints.z, weights.z), std::pair(joints.w, weights.w)}) {
            if (weight == 0 || joint >= kJointLimit.most) continue;
            if (joint >= reach.by_joint.size()) reach.by_joint.resize(joint + 1);
            reach.by_joint[joint].add(Double3(mesh.vertices[i].position));
            total += weight;
        }
        reach.least_total_weight = std::min(reach.least_total_weight, total);
        reach.most_total_weight = std::max(reach.most_total_weight, total);
    }
    return reach;
}

Bounds posed_bounds(const MeshReach& reach, const Posture& posture) {
    if (reach.rest.empty()) return {};
    Bounds offsets{Double3(), Double3()};
    double largest_sum = magnitude(reach.rest);
    for (std::size_t i = 0; i < posture.weights.size(); ++i) {
        if (posture.weights[i] == 0) continue;
        const Bounds offset = scaled(reach.by_target[i], posture.weights[i]);
        largest_sum += magnitude(offset);
        offsets = widened(sum(offsets, offset), kRounding * largest_sum);
    }
    if (posture.joints.empty()) return sum(reach.rest, offsets);

    // A vertex is a weighted mean of where its joints put it, times the total of its weights.
    Bounds means{Double3(), Double3()};
    if (!reach.by_joint.empty()) means = {};
    for (std::size_t i = 0; i < reach.by_joint.size(); ++i) {
        if (reach.by_joint[i].empty()) continue;
        const Transform& joint = posture.joints[i];
        means.add(widened(transformed(sum(reach.by_joint[i], offsets), joint),
                          kRounding * (largest_sum * largest_stretch(joint) + length(joint.origin))));
    }
    Bounds bounds = scaled(means, reach.least_total_weight);
    bounds.add(scaled(means, reach.most_total_weight));
    return bounds;
}

}  // namespace twinlight

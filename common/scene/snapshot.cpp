#include "common/scene/snapshot.h"

#include <algorithm>
#include <cmath>

#include "common/scene/posture.h"

namespace twinlight {
namespace {

using Values = std::vector<double>;

Double3 double3(const Values& v) { return {v[0], v[1], v[2]}; }
Double4 double4(const double* v) { return {v[0], v[1], v[2], v[3]}; }

Values sample(const Track& track, double time) {
    const bool cubic = track.interpolation == Interpolation::kCubic;
    const std::size_t stride = track.values.size() / track.times.size();
    const std::size_t width = cubic ? stride / 3 : stride;
    const auto value_at = [&](std::size_t key) { return &track.values[key * stride + (cubic ? width : 0)]; };
    if (track.period > 0) time -= std::floor(time / track.period) * track.period;

    const auto next = static_cast<std::size_t>(std::ranges::upper_bound(track.times, time) - track.times.begin());
    const double* const a = value_at(next == 0 ? 0 : next - 1);
    Values result(a, a + width);
    if (next == 0 || next == track.times.size() || track.interpolation == Interpolation::kStep) return result;

    const double* const b = value_at(next);
    const double span = track.times[next] - track.times[next - 1];
    const double t = (time - track.times[next - 1]) / span;
    if (!cubic && track.property == Property::kNodeRotation) {
        const Double4 q = slerp(double4(a), double4(b), t);
        return {q.x, q.y, q.z, q.w};
    }
    for (std::size_t i = 0; i < width; ++i) {
        // Hermite's cubic, with the out-tangent after the first value and the in-tangent before the second.
        result[i] = cubic ? a[i] + (b[i] - a[i]) * t * t * (3 - 2 * t) +
                                span * t * (1 - t) * ((1 - t) * a[i + width] - t * (b - width)[i])
                          : a[i] + (b[i] - a[i]) * t;
    }
    return result;
}

bool moves_node(const Track& track) { return track.property <= Property::kNodeVisible; }
bool moves_light(const Track& track) { return !moves_node(track) && track.property <= Property::kLightVisible; }

const NodeState& state_of(const Snapshot& snapshot, uint node) {
    static const NodeState kWorld;
    return node == kNone ? kWorld : snapshot.nodes[node];
}

/// A direction that interpolation or a zero scale has collapsed points down.
Float3 world_direction(const NodeState& node, const Float3& direction) {
    const Double3 turned = normalized(node.world.vector(Double3(direction)));
    return turned == Double3() ? Float3(0, -1, 0) : Float3(turned);
}

void place_lights(const Scene& scene, double time, Snapshot& snapshot) {
    snapshot.lights = scene.lights;
    snapshot.lights_animated = false;
    for (const Track& track : scene.tracks) {
        if (!moves_light(track)) continue;
        const Values v = sample(track, time);
        Light& light = snapshot.lights[track.target];
        snapshot.lights_animated = true;
        if (track.property == Property::kLightPosition) light.position = double3(v);
        if (track.property == Property::kLightDirection) light.direction = Float3(double3(v));
        if (track.property == Property::kLightColor) light.color = Float3(double3(v));
        if (track.property == Property::kLightIntensity) light.intensity = static_cast<float>(v[0]);
        if (track.property == Property::kLightRange) light.range = static_cast<float>(v[0]);
        if (track.property == Property::kLightVisible) light.visible = v[0] != 0;
    }
    for (Light& light : snapshot.lights) {
        const NodeState& node = state_of(snapshot, light.node);
        light.node = kNone;
        light.position = node.world.point(light.position);
        light.direction = world_direction(node, light.direction);
        light.visible = light.visible && node.visible;
        snapshot.lights_animated = snapshot.lights_animated || node.animated;
    }
}

void place_sun_and_camera(const Scene& scene, double time, Snapshot& snapshot) {
    Sun& sun = snapshot.sun = scene.sun;
    Camera& camera = snapshot.camera = scene.camera;
    for (const Track& track : scene.tracks) {
        if (moves_node(track) || moves_light(track)) continue;
        const Values v = sample(track, time);
        if (track.property == Property::kSunDirection) sun.direction = Float3(double3(v));
        if (track.property == Property::kSunColor) sun.color = Float3(double3(v));
        if (track.property == Property::kSunIntensity) sun.intensity = static_cast<float>(v[0]);
        if (track.property == Property::kCameraPosition) camera.position = double3(v);
        if (track.property == Property::kCameraTarget) camera.target = double3(v);
        if (track.property == Property::kCameraFov) camera.fov_degrees = v[0];
    }
    const NodeState& sun_node = state_of(snapshot, sun.node);
    sun.direction = world_direction(sun_node, sun.direction);
    if (!sun_node.visible) sun.intensity = 0;
    const Transform& mount = state_of(snapshot, camera.node).world;
    camera.position = mount.point(camera.position);
    camera.target = mount.point(camera.target);
    camera.up = normalized(mount.vector(camera.up));
    sun.node = camera.node = kNone;
}

}  // namespace

void Animator::find_animated_nodes(const Scene& scene) {
    snapshot_.nodes.resize(scene.nodes.size());
    locals_.resize(scene.nodes.size());
    for (std::size_t i = 0; i < scene.nodes.size(); ++i) {
        locals_[i] = {scene.nodes[i].pose, scene.nodes[i].visible};
        snapshot_.nodes[i].animated = false;
        snapshot_.nodes[i].morph_weights = scene.nodes[i].morph_weights;
    }
    for (const Track& track : scene.tracks) {
        if (moves_node(track)) snapshot_.nodes[track.target].animated = true;
    }
    animated_nodes_.clear();
    for (uint i = 0; i < scene.nodes.size(); ++i) {
        NodeState& state = snapshot_.nodes[i];
        state.animated = state.animated || state_of(snapshot_, scene.nodes[i].parent).animated;
        if (state.animated) {
            animated_nodes_.push_back(i);
        } else {
            place_node(scene, i);
        }
    }
}

void Animator::apply_node_tracks(const Scene& scene, double time) {
    for (const Track& track : scene.tracks) {
        if (!moves_node(track)) continue;
        const Values v = sample(track, time);
        auto& [pose, visible] = locals_[track.target];
        if (track.property == Property::kNodePosition) pose.position = double3(v);
        if (track.property == Property::kNodeRotation) pose.rotation = double4(v.data());
        if (track.property == Property::kNodeDegrees) pose.rotation = rotation_from_degrees(double3(v));
        if (track.property == Property::kNodeScale) pose.scale = double3(v);
        if (track.property == Property::kNodeVisible) visible = v[0] != 0;
        if (track.property == Property::kNodeWeights)
            snapshot_.nodes[track.target].morph_weights.assign(v.begin(), v.end());
    }
    for (const uint index : animated_nodes_) place_node(scene, index);
}

void Animator::place_node(const Scene& scene, uint index) {
    const Node& node = scene.nodes[index];
    const NodeState& parent = state_of(snapshot_, node.parent);
    const Transform local = node.matrix ? *node.matrix : to_transform(locals_[index].pose);
    NodeState& state = snapshot_.nodes[index];
    state.world = node.parent == kNone ? local : parent.world * local;
    state.visible = locals_[index].visible && parent.visible;
}

const Snapshot& Animator::at(const Scene& scene, double time) {
    const bool objects_revised = !revisions_ || revisions_->objects != scene.revisions.objects;
    const bool lights_revised = !revisions_ || revisions_->lights != scene.revisions.lights;
    nodes_changed_ = objects_revised || (time != time_ && !animated_nodes_.empty());
    lights_changed_ = objects_revised || lights_revised || (time != time_ && snapshot_.lights_animated);
    if (objects_revised) find_animated_nodes(scene);
    if (nodes_changed_) apply_node_tracks(scene, time);
    if (lights_changed_) place_lights(scene, time, snapshot_);
    place_sun_and_camera(scene, time, snapshot_);
    revisions_ = scene.revisions;
    time_ = time;
    return snapshot_;
}

Snapshot snapshot_at(const Scene& scene, double time) { return Animator().at(scene, time); }

Bounds visible_bounds(const Scene& scene, const Snapshot& snapshot) {
    std::vector<MeshReach> meshes;
    meshes.reserve(scene.meshes.size());
    for (const auto& mesh : scene.meshes) meshes.push_back(reach_of(*mesh));
    Bounds bounds;
    for (const Object& object : scene.objects) {
        if (!snapshot.nodes[object.node].visible) continue;
        const Posture posture = posture_of(scene, snapshot, object);
        bounds.add(transformed(posed_bounds(meshes[object.mesh], posture), posture.world));
    }
    return bounds;
}

}  // namespace twinlight

// A scene at one moment: its tracks applied and its hierarchy flattened.
#pragma once

#include "common/scene/scene.h"

namespace twinlight {

struct NodeState {
    Transform world;
    bool visible = true;
    bool animated = false;  ///< A track changes it or one of its ancestors at some time.
    std::vector<float> morph_weights;
};

/// Lights, sun and camera are in world space, have no node, and have unit directions.
struct Snapshot {
    std::vector<NodeState> nodes;
    std::vector<Light> lights;  ///< In the scene's order; a hidden node's lights are not `visible`.
    bool lights_animated = false;
    Sun sun;
    Camera camera;
};

/// Keeps a snapshot up to date, redoing only the parts that are animated or were revised.
class Animator {
public:
    const Snapshot& at(const Scene& scene, double time);

    /// Whether the last call may have changed the nodes, or the lights.
    bool nodes_changed() const { return nodes_changed_; }
    bool lights_changed() const { return lights_changed_; }

private:
    void find_animated_nodes(const Scene& scene);
    void apply_node_tracks(const Scene& scene, double time);
    void place_node(const Scene& scene, uint index);

    /// A node relative to its parent.
    struct LocalState {
        Pose pose;
        bool visible = true;
    };

    Snapshot snapshot_;
    std::vector<LocalState> locals_;
    std::vector<uint> animated_nodes_;
    std::optional<Revisions> revisions_;
    double time_ = 0;
    bool nodes_changed_ = true;
    bool lights_changed_ = true;
};

Snapshot snapshot_at(const Scene& scene, double time);

/// A box around the visible objects, as they are posed.
Bounds visible_bounds(const Scene& scene, const Snapshot& snapshot);

}  // namespace twinlight

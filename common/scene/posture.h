// Where a skin and morph targets put an object at one moment, and a box that holds it without visiting its vertices.
#pragma once

#include "common/scene/snapshot.h"

namespace twinlight {

/// A vertex is morphed, then moved by its joints, then by `world`.
struct Posture {
    Transform world;
    std::vector<Transform> joints;  ///< Empty without a skin.
    std::vector<float> weights;     ///< One for each morph target.
};

/// What bounds a mesh in any posture.
struct MeshReach {
    Bounds rest;
    std::vector<Bounds> by_joint;   ///< Of the vertices that each joint has a say in.
    std::vector<Bounds> by_target;  ///< Of each morph target's offsets.
    double least_total_weight = 1;
    double most_total_weight = 1;
};

bool is_deformed(const Scene& scene, const Object& object);

/// Whether a track moves, hides or deforms it at some time.
bool is_animated(const Scene& scene, const Snapshot& snapshot, const Object& object);

/// A skinned object's `world` only moves to its first joint, and mirrors if that does, so that vertices stay small.
Posture posture_of(const Scene& scene, const Snapshot& snapshot, const Object& object);

MeshReach reach_of(const Mesh& mesh);

/// In the space that `posture.world` starts from. It holds every vertex as single precision computes it.
Bounds posed_bounds(const MeshReach& reach, const Posture& posture);

/// The largest absolute coordinate, which says how coarsely floats resolve what is inside.
double magnitude(const Bounds& bounds);

Bounds widened(const Bounds& bounds, double margin);

}  // namespace twinlight

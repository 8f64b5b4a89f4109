// The nodes of a glTF file as a forest.
#pragma once

#include "scenes/import/gltf/accessor.h"

namespace twinlight::gltf {

/// The lists other than `order` go by the file's node numbers.
struct Hierarchy {
    std::vector<uint> order;  ///< Every node, depth first, so that parents come before their children.
    std::vector<uint> parents;
    std::vector<bool> shown;  ///< Whether it is in the default scene.
};

/// Throws for a cycle, a node with two parents, or too many levels.
Hierarchy read_hierarchy(const DocumentField& root);

/// Without its parent or morph weights.
Node read_node(const DocumentField& node);

/// The first three rows of a column-major 4 x 4 matrix.
Transform from_columns(std::span<const double, 16> m);

/// EXT_mesh_gpu_instancing: how many times a node draws its mesh, from the JSON alone, and where.
std::optional<std::size_t> instance_count(const File& file, const DocumentField& node);
std::vector<Pose> read_instances(File& file, const DocumentField& node);

}  // namespace twinlight::gltf

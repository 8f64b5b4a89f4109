// glTF animations as tracks.
#pragma once

#include "scenes/import/gltf/file.h"

namespace twinlight::gltf {

/// Where a node of the file went in the scene.
struct PlacedNode {
    uint node = kNone;
    std::vector<uint> mesh_nodes;  ///< Those that carry its mesh: itself, or one for each instance.
};

/// Adds tracks that loop together. `placed` goes by the file's node numbers.
void add_animation(File& file, const DocumentField& animation, std::span<const PlacedNode> placed, Assembly& assembly);

/// Each animation that moves no node that an earlier choice moves: all of a scene's props, one of a character's clips.
std::vector<uint> compatible_animations(const DocumentField& root);

}  // namespace twinlight::gltf

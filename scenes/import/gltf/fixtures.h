// The lights and cameras that hang on glTF nodes.
#pragma once

#include "scenes/import/gltf/file.h"

namespace twinlight::gltf {

/// Adds a light of KHR_lights_punctual at a node of the scene. The scene's first directional light is its sun.
void add_light(const DocumentField& light, uint node, bool shadow, Assembly& assembly);

/// `scale` is what the scene multiplies the model's lengths by.
Camera read_camera(const DocumentField& camera, uint node, double scale);

}  // namespace twinlight::gltf

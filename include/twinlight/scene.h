// Scenes as plain data, packs, and the errors that every part of the library throws.
//
// Any number of threads may read a Scene, and none may change it meanwhile. Copies share their meshes and images.
#pragma once

#include "common/scene/scene.h"
#include "common/scene/shapes.h"
#include "common/support/error.h"
#include "scenes/pack/pack.h"

namespace twinlight {

/// Packs a vertex. Directions may have any length. The tangent's w is glTF's: 1, or -1 for a mirrored bitangent.
Vertex make_vertex(const Float3& position, const Float3& normal, const Float2& uv = {},
                   const Float4& tangent = {1, 0, 0, 1}, const Float4& linear_color = {1, 1, 1, 1});

}  // namespace twinlight

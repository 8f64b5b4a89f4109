// Tangents for meshes that lack them, as the programs that bake normal maps compute them.
#pragma once

#include <optional>

#include "common/scene/assets.h"

namespace twinlight {

/// Makes the tangents follow the u axis of `map`. Vertices where the mapping is mirrored are split in two. A mesh that
/// has tangents, or lacks normals or the map's texture coordinates, stays as it is.
void add_tangents(Mesh& mesh, const TextureMap& map);

/// The map that a material needs tangents for, if it needs any; only its coordinates and their transform count.
std::optional<TextureMap> tangent_map(const Material& material);

}  // namespace twinlight

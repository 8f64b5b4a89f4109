// What a bake sees of a scene, and whether that has changed since.
#pragma once

#include "common/scene/snapshot.h"

namespace twinlight {

/// The scene without the objects and lights that move. A bake traces this at time 0.
Scene stationary_part(const Scene& scene);

/// For each volume, a hash of its grid and of all that a bake of it would see.
std::vector<std::uint64_t> bake_keys(const Scene& scene);

/// A sentence for each volume that is `stale`.
std::vector<std::string> stale_bake_warnings(const Scene& scene);

}  // namespace twinlight

// Morphs and skins in double precision, apart from the pass that does the same for the rasteriser.
#pragma once

#include "common/scene/snapshot.h"

namespace twinlight::truth {

struct Posed {
    std::shared_ptr<const Mesh> mesh;  ///< The scene's own unless the object is deformed.
    Transform world;
};

Posed pose(const Scene& scene, const Snapshot& snapshot, const Object& object);

}  // namespace twinlight::truth

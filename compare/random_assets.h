// The images, materials and meshes of random scenes.
#pragma once

#include "common/scene/assets.h"
#include "compare/random.h"

namespace twinlight {

Image random_image(Random& random);
Panorama random_panorama(Random& random);

/// Its maps use the first `images` of the scene. Only a `layered` one has more than metal and roughness.
Material random_material(Random& random, std::size_t images, bool layered);

/// About a unit across, with influences if there are `joints`, and with any kind of attribute and of bad triangle.
Mesh random_mesh(Random& random, uint joints, uint morph_targets);

}  // namespace twinlight

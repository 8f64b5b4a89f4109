// Irradiance volumes, traced.
#pragma once

#include <functional>

#include "common/scene/scene.h"

namespace twinlight {

struct BakeOptions {
    uint samples = 256;  ///< For each of a cell's six directions.
    uint bounces = 8;
    std::function<void(double done)> progress;  ///< From 0 to 1; called by one thread at a time.
};

struct Bake {
    std::vector<Float3> irradiance;  ///< For Volume::irradiance.
    std::size_t buried_cells = 0;    ///< Inside walls, and so filled in from their neighbours.
};

/// The light of the environment, of glowing surfaces and of every bounce, in the scene's stationary part at time 0. The
/// sun's and the lamps' own rays are left to the real-time passes. Throws InputError if every cell is buried.
Bake bake_volume(const Scene& scene, const Volume& volume, const BakeOptions& options = {});

}  // namespace twinlight

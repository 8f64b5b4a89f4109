// Scenes made from a seed, with random contents, settings and sizes, on which the backends must agree like on any
// other.
#pragma once

#include "common/scene/scene.h"

namespace twinlight {

/// Every command takes this and a seed in place of a scene's path.
constexpr std::string_view kRandomScenePrefix = "random:";

/// Small, valid, and the same on every machine.
Scene random_scene(uint seed);

}  // namespace twinlight

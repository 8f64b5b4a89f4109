// What a scene gets where its files say nothing. The functions that take a scene follow its indices unchecked.
#pragma once

#include "common/scene/scene.h"

namespace twinlight {

/// Stands for "no range" in Light::range until `choose_ranges` has run.
constexpr float kUnlimitedRange = static_cast<float>(1e9);

/// Gives each light of unlimited range one that reaches well past the scene, and past where its light could be seen.
void choose_ranges(Scene& scene);

/// Moves the camera so that everything visible, wherever animation takes it, fills a frame of `scene.render.size`.
void frame_scene(Scene& scene);

/// A neutral photographic studio with soft lights, whose mean radiance is near 1.
std::shared_ptr<const Panorama> studio_panorama();

/// Lighting, exposure, stud and shadow distance for a model that is shown without a scene file.
void stage_model(Scene& scene);

}  // namespace twinlight

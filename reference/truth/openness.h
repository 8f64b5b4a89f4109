// How much of the sun and of its surroundings a surface is open to.
#pragma once

#include "reference/truth/stage.h"

namespace twinlight::truth {

/// One sample of each; see Truth.
struct Openness {
    float sun = 1;
    float cosine_weighted = 1;
    float evenly_weighted = 1;
};

/// Draws the sampler's dimensions 1 and 2.
Openness openness_at(const Stage& stage, const Point& point, float reach, const Sampler& sampler);

}  // namespace twinlight::truth

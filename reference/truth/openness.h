// How much of the sun and of its surroundings a surface is open to.
#pragma once

#include "reference/truth/stage.h"

namespace twinlight::truth {

/// The reach of the real-time gather.
constexpr float kOcclusionReachStuds = 3;

/// One sample of each; see Truth.
struct Openness {
    float sun = 1;
    float cosine_weighted = 1;
    float slice_weighted = 1;
};

/// Draws the sampler's dimensions 1 and 2.
Openness openness_at(const Stage& stage, const Point& point, float reach, const Sampler& sampler);

/// Evenly by angle in a half circle of the plane that holds `outgoing` and is turned by `random.y` around it.
Float3 sample_slice(const Float3& outgoing, const Float3& normal, Float2 random);

}  // namespace twinlight::truth

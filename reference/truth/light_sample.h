// What every kind of light answers when it is sampled.
#pragma once

#include "reference/truth/rays.h"

namespace twinlight::truth {

struct LightSample {
    Float3 incoming;
    Float3 radiance;    ///< Lux for a light with no extent.
    float density = 0;  ///< In solid angle, times the chance that this light was chosen. 0 is no sample.
    float distance = kFar;
    bool has_extent = true;
    bool shadow = true;
};

}  // namespace twinlight::truth

// The factor that radiance is multiplied by before it is stored.
#pragma once

#include "common/scene/snapshot.h"

namespace twinlight {

/// 2 to the power of the scene's stops. Automatic exposure is an incident light meter: it makes a white surface under
/// the mean light that reaches the objects come out white. It reads the scene at time 0 and no picture, so it never
/// flickers, and the path tracer gets the same value.
float exposure_of(const Scene& scene);

/// Gives exposure_of() for a scene that is being edited, measuring again only what has changed.
class LightMeter {
public:
    float exposure(const Scene& scene);

private:
    Animator animator_;
    std::shared_ptr<const Panorama> panorama_;
    Float3 mean_sky_{1, 1, 1};
    uint meshes_ = 0;
    float stud_ = 0;
    float local_lux_ = 0;
};

}  // namespace twinlight

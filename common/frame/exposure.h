// The factor that radiance is multiplied by before it is stored.
#pragma once

#include "common/scene/snapshot.h"

namespace twinlight {

/// 2 to the power of the scene's stops. Automatic exposure is an incident light meter: it makes a white surface under
/// the mean light that reaches the objects come out white. It reads the scene at time 0 and no picture, so it never
/// flickers, and the path tracer gets the same value.
float exposure_of(const Scene& scene);

}  // namespace twinlight

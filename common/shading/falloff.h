// How a local light weakens with distance and angle.
#pragma once

#include "common/layout/lights.h"
#include "common/math/vector.h"

BEGIN_FORMULAS

/// clamp(1 - (distance / range)^4, 0, 1)^2
FORMULA Real range_window(In(LightRecord) light, Real distance_squared) {
    return square(max(1.0f - square(distance_squared * light.inverse_range_squared), 0.0f));
}

/// `incoming` points from the surface to the light.
FORMULA Real cone_window(In(LightRecord) light, In(Vec3) incoming) {
    return square(saturate(light.shape.y - dot3(incoming, light.direction) * light.shape.x));
}

/// The lux that each candela gives a surface that faces the light.
FORMULA Real falloff(In(LightRecord) light, In(Vec3) incoming, Real distance_squared, Real inverse_distance,
                     float greatest_falloff) {
    const Real radial =
        min(inverse_distance * inverse_distance, greatest_falloff) * range_window(light, distance_squared);
    return light.type == kSpotLight ? radial * cone_window(light, incoming) : radial;
}

END_FORMULAS

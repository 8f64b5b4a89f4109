// How much of a light reaches a surface, from 0 to 1. Lanes that are not `active` get anything finite.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/surface.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

/// For a point whose geometric normal, on the side that the light enters, is `normal`.
Real cascade_visibility(const SunLight& sun, const View& view, bool soft, const Vec2& pixel, Real depth,
                        const Vec3& position, const Vec3& normal, Mask active);

Real sun_visibility(const Lighting& lighting, const Surface& surface, Mask active);

Real local_visibility(const Lighting& lighting, const LightRecord& light, const Surface& surface, Mask active);

END_FORMULAS

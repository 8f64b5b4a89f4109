// How much of a light reaches a surface, from 0 to 1. Lanes that are not `active` get anything finite.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/surface.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

FORMULA Real sun_visibility(const Lighting& /*lighting*/, const Surface& /*surface*/, Mask /*active*/) { return 1.0f; }

FORMULA Real local_visibility(const Lighting& /*lighting*/, const LightRecord& /*light*/, const Surface& /*surface*/,
                              Mask /*active*/) {
    return 1.0f;
}

END_FORMULAS

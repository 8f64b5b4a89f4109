// The sun, and the shadows of the sun and of local lights.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

struct SunLight {
    Float3 towards;
    Float3 illuminance;  // Lux, times its colour.
};

struct LocalShadows {
    uint count;
};

END_LAYOUT

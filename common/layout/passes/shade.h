// Lights each pixel's surface, or shows the sky.
#pragma once

#include "common/layout/gbuffer.h"
#include "common/layout/lighting.h"

BEGIN_LAYOUT

struct Shade {
    GBuffer gbuffer;
    Lighting lighting;
    ReadR32f sun_share;  // May be no buffer.
    WriteRgba16f color;  // rgb: radiance times exposure. a: the reactive value.
    uint features;       // kLighting*
};

END_LAYOUT

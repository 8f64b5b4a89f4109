// Gives the shaded picture its reflections back: the traced ones, and the environment's as far as rays missed.
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

struct ReflectionComposite {
    ReadR32f depth;
    ReadRgba16Uint surface;
    ReadRgba16f fallback;
    ReadRgba16f traced;
    UpdateRgba16f color;
    float reactivity;  // The reactive value of a pixel that is all reflection.
};

END_LAYOUT

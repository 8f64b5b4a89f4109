// Makes one level of the pyramid that transmission looks into: the opaque picture, or the level before it halved.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

struct Backdrop {
    ReadRgba16f opaque;
    ReadR32f depth;
    UpdateRgba16f backdrop;  // rgb: the picture. a: its nearness. common/shading/backdrop.h places the levels.
    Uint2 extent;
    uint level;
    float stud;
};

END_LAYOUT

// Adds a picture and its coverage to one eye's part of a running sum.
#pragma once

#include "common/layout/picture.h"

BEGIN_LAYOUT

struct Accumulate {
    Picture picture;
    UpdateRgba32f sum;
    Uint2 extent;
    uint first_column;
    uint earlier;  // How many pictures the sum holds. With none, what is there is replaced.
};

END_LAYOUT

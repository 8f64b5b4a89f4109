// Finds the nearest opaque triangle at each pixel.
#pragma once

#include "common/layout/material.h"
#include "common/layout/raster.h"

BEGIN_LAYOUT

struct Visibility {
    Raster raster;
    Geometry geometry;
    Materials materials;
    // x: the triangle's id. y: the bits of its reversed depth. Both 0 where there is none. Read as one 64-bit number,
    // it is the maximum over all triangles, so of two at the same depth the later one wins.
    WriteRg32Uint visibility;
    uint features;  // kRaster*
};

END_LAYOUT

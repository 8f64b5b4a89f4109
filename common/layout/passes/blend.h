// Lights the blended and transmissive surfaces in front of each opaque pixel, and lays them over it in depth order.
#pragma once

#include "common/layout/lighting.h"
#include "common/layout/material.h"
#include "common/layout/raster.h"

BEGIN_LAYOUT

constexpr uint kBlendTransmits = 0x10000u;  // Some material is transmissive, so there is a backdrop.

struct Blend {
    Raster raster;  // Of one view.
    Geometry geometry;
    Materials materials;
    Lighting lighting;
    ReadRg32Uint visibility;
    ReadRgba16f motion;
    ReadRgba16f opaque;
    ReadRgba16f backdrop;
    WriteRgba16f color;  // rgb: radiance times exposure. a: the reactive value.
    WriteR32f coverage;  // The share of the pixel that these surfaces cover.
    View previous_view;
    float far_depth;  // Of an orthographic view.
    float texture_taps;
    float inverse_texture_taps;
    uint backdrop_levels;
    uint triangle_count;
    uint features;  // kLighting*, kBlend*
};

END_LAYOUT

// Evaluates the material of each pixel's triangle. common/layout/gbuffer.h describes the outputs.
#pragma once

#include "common/layout/lighting.h"
#include "common/layout/material.h"
#include "common/layout/raster.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

struct Surfaces {
    ReadRg32Uint visibility;
    Geometry geometry;
    Materials materials;
    WriteR32f depth;
    WriteRg32Uint normals;
    WriteRgba16f albedo;
    WriteRg32Uint finish;
    WriteRgba16f emission;
    WriteRgba32Uint coats;
    WriteRgba32Uint body;
    // xy: where the point was in the previous frame minus where it is, in pixels and without jitter; the sky moves with
    // the camera's turns. z: its previous depth over its present one, minus 1. w: 1 if its object moved.
    WriteRgba16f motion;
    View view;
    View previous_view;
    RasterView raster_view;
    float far_depth;  // Of an orthographic view.
    float texture_taps;
    float inverse_texture_taps;
    uint features;  // kLightingLayers
};

END_LAYOUT

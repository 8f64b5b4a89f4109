// Unpacks one eye's opaque surfaces for compositing. common/frame/view_request.h describes the layers.
#pragma once

#include "common/layout/gbuffer.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

struct ExportLayers {
    GBuffer gbuffer;
    ReadRg32Uint visibility;
    ReadRgba16f motion;
    Geometry geometry;
    UpdateR32f depth_layer;
    UpdateRgba16f normal_layer;
    UpdateRgba16f albedo_layer;
    UpdateRg16f motion_layer;
    UpdateRg32Uint id_layer;
    Uint2 extent;
    uint first_column;
};

END_LAYOUT

// The visible surface at each pixel, as the `surfaces` pass leaves it. Where `depth` is kSkyDepth the rest are zero.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

struct GBuffer {
    ReadR32f depth;        // Along the view's forward axis, in metres.
    ReadRg32Uint normals;  // pack_direction of the shading normal, then of the geometric one, in world space.
    ReadRgba16f albedo;    // rgb: base colour. a: the material's own occlusion.
    ReadRg32Uint finish;   // x: pack_unorm16x2 of roughness and metallic. y: lighting layers.
    ReadRgba16f emission;  // rgb: emitted radiance times exposure. a: 1, or 0 for a surface that takes no light.
    // The two halves of a PackedLayering, zero for a material without layers. They exist only with kLightingLayers.
    ReadRgba32Uint coats;
    ReadRgba32Uint body;
};

END_LAYOUT

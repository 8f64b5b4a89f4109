// Light that arrives from all around.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

/// The response table is this many texels each way: across, the root of the view's cosine; down, roughness. A texel
/// holds the two factors of the specular lobe's albedo, f0 * x + f90 * y.
constexpr uint kResponseSide = 64u;

/// A prefiltered map's levels run from a mirror to roughness 1, whose lobe is the cosine, so it doubles as irradiance.
constexpr uint kRoughnessLevels = 8u;
constexpr uint kSmallestFilteredSide = 32u;
constexpr uint kSmallestSourceSide = 4u;

/// Octahedral maps of falling size, one below the other in a buffer. A level of side n has n + 1 texels each way, on
/// the corners of its cells, so that texels on a seam are shared and filtering needs no neighbour across it.
struct Atlas {
    uint side;      // Of level 0. A power of two.
    uint halvings;  // Levels after this one stay at its size.
};

struct Sky {
    ReadRgba16f panorama;
    Float3 scale;     // What stored texels are multiplied by to give nits.
    Float2 rotation;  // Cosine and sine of its turn about +Y.
};

struct Ambient {
    Sky sky;
    ReadRgba16f filtered;  // The sky, prefiltered and not turned.
    Atlas atlas;
    ReadRg16Unorm response;
};

END_LAYOUT

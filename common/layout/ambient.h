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
    uint rows;      // Of all the levels of one map. A buffer may hold several maps, one below the other.
};

struct Sky {
    ReadRgba16f panorama;
    Float3 scale;     // What stored texels are multiplied by to give nits.
    Float2 rotation;  // Cosine and sine of its turn about +Y.
};

/// A box of influence: 1 inside, and falling to 0 over a distance outside.
struct Zone {
    Float3 centre;
    float fade_scale;  // fade_offset - fade_scale * (how far outside a point is) runs from 1 to 0 across the fade.
    Float3 half_size;
    float fade_offset;
};

constexpr uint kProbeFaceSide = 128u;
/// The octahedral map with about as many texels as the six faces.
constexpr uint kProbeMapSide = 256u;

/// Probes are stored from the smallest box to the largest, and record i has map i of the probes' atlas.
struct ProbeRecord {
    Zone zone;
    Float3 position;  // Where it was captured, from the zone's centre.
    uint parallax;
};
RECORD_BUFFER(ProbeRecord)

/// A cell has a texel for each of the normals +X, -X, +Y, -Y, +Z and -Z.
constexpr uint kVolumeDirections = 6u;

struct VolumeRecord {
    Zone zone;
    Float3 cells_per_metre;
    float scale;  // What stored texels are multiplied by to give irradiance over pi.
    Float3 last_cell;
    uint first_texel;
    uint row_texels;  // From one cell to the next along Y.
    uint slice_texels;
    Uint2 unused;
};
RECORD_BUFFER(VolumeRecord)

struct Ambient {
    Sky sky;
    ReadRgba16f filtered;  // The sky, prefiltered and not turned.
    Atlas atlas;
    ReadRg16Unorm response;
    ReadProbeRecord probes;
    ReadRgba16f probe_maps;
    Atlas probe_atlas;
    float probe_scale;  // What their texels are multiplied by to give nits.
    ReadVolumeRecord volumes;
    ReadRgba16f volume_texels;
};

END_LAYOUT

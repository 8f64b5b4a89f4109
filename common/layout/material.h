// Materials and textures as the passes see them.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

// What a texture map multiplies, with the channels that glTF gives it. Scenes and packs store these numbers.
constexpr uint kMapBaseColor = 0u;
constexpr uint kMapMetallicRoughness = 1u;
constexpr uint kMapNormal = 2u;
constexpr uint kMapOcclusion = 3u;
constexpr uint kMapEmissive = 4u;
constexpr uint kMapSpecular = 5u;
constexpr uint kMapSpecularColor = 6u;
constexpr uint kMapClearcoat = 7u;
constexpr uint kMapClearcoatRoughness = 8u;
constexpr uint kMapClearcoatNormal = 9u;
constexpr uint kMapSheenColor = 10u;
constexpr uint kMapSheenRoughness = 11u;
constexpr uint kMapAnisotropy = 12u;
constexpr uint kMapTransmission = 13u;
constexpr uint kMapThickness = 14u;
constexpr uint kMapDiffuseTransmission = 15u;
constexpr uint kMapDiffuseTransmissionColor = 16u;
constexpr uint kMapIridescence = 17u;
constexpr uint kMapIridescenceThickness = 18u;
constexpr uint kMapKinds = 19u;

constexpr uint kWrapRepeat = 0u;
constexpr uint kWrapClamp = 1u;
constexpr uint kWrapMirror = 2u;

constexpr uint kSampleSrgb = 1u;
constexpr uint kSampleSecondUv = 2u;
constexpr uint kSampleNearest = 4u;  // Magnify without filtering.

/// One texture on one material. Level l is max(1, size >> l) texels and starts at level_offsets[first_level + l].
struct MapRecord {
    Float3 u_from_uv;
    uint kind;
    Float3 v_from_uv;
    uint flags;
    Uint2 size;
    Uint2 wrap;
    uint first_level;
    uint last_level;  // Counted from first_level.
    Uint2 unused;
};
RECORD_BUFFER(MapRecord)

constexpr uint kMaterialUnlit = 1u;

struct MaterialRecord {
    Float4 base_color;
    Float3 emissive;
    float alpha_cutoff;
    float metallic;
    float roughness;
    float normal_scale;
    float occlusion_strength;
    uint first_map;  // Its maps are in order of kind, so a base colour map comes first.
    uint map_count;
    uint flags;
    uint unused;
};
RECORD_BUFFER(MaterialRecord)

struct Materials {
    ReadMaterialRecord records;
    ReadMapRecord maps;
    ReadR32Uint level_offsets;
    ReadRgba8 texels;
};

END_LAYOUT

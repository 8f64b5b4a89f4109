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
    uint bundle;      // How many maps from this one on are read at the same texels; 0 for all but the first of them.
    uint unused;
};
RECORD_BUFFER(MapRecord)

/// Only the first map of a bundle may be sRGB. Shaders read each map alone, since sharing costs them registers.
constexpr uint kMostBundledMaps = 3u;

constexpr uint kMaterialUnlit = 1u;
constexpr uint kMaterialLayered = 2u;  // It is more than glTF's core model, and its LayerRecord says how.
constexpr uint kMaterialBlended = 4u;  // Its alpha is the share of the pixel that it covers.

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
    uint layer_map_count;  // The maps of its layers, which follow the others.
};
RECORD_BUFFER(MaterialRecord)

/// What glTF's extensions add to a material.
struct LayerRecord {
    Float3
        reflectance;  // Of the dielectric seen head on: what its index of refraction gives, times its specular colour.
    float specular;
    Float4 sheen;                 // Colour and roughness.
    Float4 diffuse_transmission;  // Colour and share.
    Float4 subsurface;            // Colour and share.
    float clearcoat;
    float clearcoat_roughness;
    float clearcoat_normal_scale;
    float anisotropy;
    Float2 anisotropy_direction;  // In tangent space.
    Float2 film_thickness;        // Nanometres, least and most.
    float iridescence;
    float film_ior;
    float transmission;
    float thickness;    // In the mesh's own space.
    Float3 absorption;  // How often each metre of the volume halves the light.
    float ior;
    uint tangent_map;  // The map whose coordinates give anisotropy its frame on a mesh without tangents.
    uint unused[3];
};
RECORD_BUFFER(LayerRecord)

struct Materials {
    ReadMaterialRecord records;
    ReadLayerRecord layers;  // Indexed like `records`.
    ReadMapRecord maps;
    ReadR32Uint level_offsets;
    ReadRgba8 texels;
};

END_LAYOUT

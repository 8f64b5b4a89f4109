// Everything that lights a point. A pass that shades has one of these as its member `lighting`.
#pragma once

#include "common/layout/ambient.h"
#include "common/layout/lights.h"
#include "common/layout/lobe_tables.h"
#include "common/layout/shadows.h"
#include "common/layout/view.h"

BEGIN_LAYOUT

// What a frame's lighting uses. A shader is specialised on these bits, so a frame pays only for what it has. Bits from
// 16 up are each pass's own.
constexpr uint kLightingSun = 1u;
constexpr uint kLightingSunShadows = 2u;
constexpr uint kLightingSoftShadows = 4u;
constexpr uint kLightingLocalShadows = 8u;
constexpr uint kLightingRects = 16u;
constexpr uint kLightingLayers = 32u;  // Some material is more than glTF's core model.
constexpr uint kLightingProbes = 64u;
constexpr uint kLightingVolumes = 128u;
constexpr uint kLightingRectsUnshadowed = 256u;

struct Lighting {
    View view;
    LocalLights local;
    LocalShadows local_shadows;
    SunLight sun;
    Ambient ambient;
    LobeTables tables;
    uint features;
};

END_LAYOUT

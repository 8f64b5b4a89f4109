// Clears, restores or saves rectangles of the shadow maps, and then draws casters over what the maps hold.
#pragma once

#include "common/layout/material.h"
#include "common/layout/raster.h"

BEGIN_LAYOUT

/// Texels of the local lights' maps are numbered from here, in views and chores alike.
constexpr uint kFirstLocalTexel = 0x80000000u;

constexpr uint kChoreClear = 0u;
constexpr uint kChoreRestore = 1u;
constexpr uint kChoreSave = 2u;

/// No two chores of a pass share a texel.
struct ShadowChore {
    uint kind;
    uint first_texel;
    uint size;         // Width | height << 16.
    uint first_saved;  // Where its rows lie end to end in `saved`.
};
RECORD_BUFFER(ShadowChore)

/// A buffer that the pass does not touch is left unset.
struct ShadowMaps {
    Raster raster;
    Geometry geometry;
    Materials materials;
    ReadShadowChore chores;
    UpdateR32f sun_maps;
    UpdateR32f local_maps;
    UpdateR32f saved;
    uint view_texels;  // In all its views.
    uint features;     // kRaster*
};

END_LAYOUT

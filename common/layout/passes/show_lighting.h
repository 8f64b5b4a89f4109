// Shows one of the values that shading works out for the opaque surface and does not keep. The sky is 0.
#pragma once

#include "common/layout/gbuffer.h"
#include "common/layout/lighting.h"

BEGIN_LAYOUT

constexpr uint kShownGeometricNormal = 0u;
constexpr uint kShownRoughness = 1u;
constexpr uint kShownMetallic = 2u;
constexpr uint kShownEmission = 3u;
// r: 1 if its cluster overflows. g: the lights in its cluster's list. b: 1 if it does without a list.
constexpr uint kShownClusters = 4u;
constexpr uint kShownDirect = 5u;
// A colour for each probe, weighed by its share. The environment's share is black.
constexpr uint kShownProbes = 6u;
// What arrives from the environment, probes and volumes, before the material and occlusion have a say.
constexpr uint kShownAmbientDiffuse = 7u;
constexpr uint kShownAmbientSpecular = 8u;
// A colour for each of the sun's cascades, blended as they are. Black is beyond them all.
constexpr uint kShownCascades = 9u;

struct ShowLighting {
    GBuffer gbuffer;
    Lighting lighting;
    ReadR32f sun_share;  // May be no buffer.
    WriteRgba16f shown;
    uint channel;   // kShown*
    uint features;  // kLighting*
};

END_LAYOUT

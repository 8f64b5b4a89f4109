// Lights each pixel's surface, or shows the sky.
#pragma once

#include "common/layout/gbuffer.h"
#include "common/layout/lighting.h"

BEGIN_LAYOUT

// Which of the optional buffers are there.
constexpr uint kShadeSunShare = 0x10000u;
constexpr uint kShadeScreenLight = 0x20000u;
constexpr uint kShadeLobe = 0x40000u;
constexpr uint kShadeComposite = 0x80000u;

// What `color` shows: the picture, or for a debug channel one term of it. This lies in `features` too.
constexpr uint kTermMask = 0x700000u;
constexpr uint kTermAll = 0u;
constexpr uint kTermDirect = 0x100000u;
constexpr uint kTermDiffuse = 0x200000u;     // Ambient and gathered light, diffusely reflected.
constexpr uint kTermReflection = 0x300000u;  // The specular lobe's ambient and traced light.
constexpr uint kTermOcclusion = 0x400000u;   // Ambient visibility.
constexpr uint kTermIndirect = 0x500000u;    // Gathered light alone, diffusely reflected.

/// On a GPU, rect lights have a dispatch of their own: with them the shader outgrows the instruction cache.
constexpr uint kShadeRectStage = 1u;

struct Shade {
    GBuffer gbuffer;
    Lighting lighting;
    ReadR32f sun_share;        // What contact shadows let through.
    ReadRgba16f screen_light;  // From lighting_history.
    ReadR32Uint screen_light_state;
    ReadRgba16f lobe_reflection;  // From ssr_resolve.
    WriteRgba16f color;           // rgb: radiance times exposure. a: the reactive value.
    // For `composite` reflections. Where one may be traced, `color` lacks the environment's, which is kept here.
    WriteRgba16Uint reflection_surface;  // The octahedral normal, roughness, and the specular weight as RGB565.
    WriteRgba16f reflection_fallback;    // rgb: the environment's reflection. a: the scale of that weight.
    float inverse_stud;
    float reactivity;  // The reactive value of a pixel that is all `lobe` reflection.
    uint features;     // kLighting*, kShade*, kTerm*
};

END_LAYOUT

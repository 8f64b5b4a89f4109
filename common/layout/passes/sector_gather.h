// Gathers ambient visibility and indirect light at half resolution. Texel (x, y) stands for pixel (2x, 2y).
#pragma once

#include "common/layout/screen_space.h"

BEGIN_LAYOUT

constexpr uint kGatherIndirect = 1u;
/// The steps each side of a slice lie in `features` from this bit up, so that a shader's loop can be unrolled.
constexpr uint kGatherStepsShift = 8u;

constexpr float kOcclusionRadiusStuds = 3.0f;
constexpr float kOccluderThicknessStuds = 1.0f;
constexpr float kLeastVisibility = 0.03f;

struct SectorGather {
    ReadR32f depth;
    ReadRgba16f previous_color;  // With kGatherIndirect.
    WriteRgba16f gathered;       // rgb: indirect irradiance over pi, times exposure. a: ambient visibility.
    WriteRgba8 edges;            // How far the surface continues to the texels left, right, above and below.
    View view;
    Reprojection reprojection;
    Noise noise;
    float radius;
    float thickness;
    float least_visibility;  // 1 leaves the ambient light alone.
    uint slices;
    float inverse_slices;
    float inverse_steps;
    float margin;       // How far a sample's coverage is widened, in versines, for the surface between steps.
    Float2 slice_turn;  // Cosine and sine of the angle between slices.
    uint features;
};

END_LAYOUT

// A path-traced picture of a scene, to hold the real-time passes against.
#pragma once

#include <functional>

#include "common/scene/scene.h"

namespace twinlight {

constexpr uint kMostTruthSamples = 1u << 24;
constexpr uint kMostTruthBounces = 1024;

/// Throws InputError unless both are within those limits and there is a sample.
void check_sampling(uint samples, uint bounces);

struct TruthOptions {
    Uint2 size{64, 48};
    double time = 0;
    uint samples = 64;  ///< For each pixel.
    uint bounces = 8;   ///< 0 is light that has met one surface.
    /// Averages over each pixel's square. Without it all rays pass through the centre, as a single raster frame's do.
    bool antialias = true;
    /// Also traces the layers from `sun_visibility` on, at four more rays a sample.
    bool surface_layers = true;
    /// Above 0, no bounced light adds more than this to a sample. That hides fireflies and loses energy.
    float clamp = 0;
    uint seed = 0;
    std::function<void(double done)> progress;  ///< From 0 to 1; called by one thread at a time.
};

struct Estimate {
    Float3 mean;
    float variance = 0;  ///< Of the mean's luminance: the square of its expected error. 0 with a single sample.
};

using TruthLayer = std::vector<Estimate>;

/// Rows from the top. Light is radiance times exposure, as in the real-time output.
struct Truth {
    Uint2 size;
    TruthLayer color;         ///< The sum of the next six.
    TruthLayer emission;      ///< Glowing surfaces and the background, seen directly.
    TruthLayer direct;        ///< The sun and the local lights on the first surface.
    TruthLayer ambient;       ///< The environment on its diffuse lobes.
    TruthLayer indirect;      ///< Other surfaces, lit or glowing, on its diffuse lobes.
    TruthLayer reflection;    ///< The environment and other surfaces in its glossy lobes.
    TruthLayer transmission;  ///< All that is seen through it.
    std::vector<float> coverage;

    // Of the nearest opaque surface, with 1 for open in all three channels. The sky is open.
    TruthLayer sun_visibility;    ///< The share of the sun's disc; 0 on a surface that faces away.
    TruthLayer cosine_occlusion;  ///< The cosine-weighted share of directions that are free for 3 studs.
    TruthLayer occlusion;         ///< The same, weighted evenly over the hemisphere, as the real-time gather is.

    // Of the nearest opaque surface at the pixel's centre; 0 for the sky.
    std::vector<float> depth;
    std::vector<Float3> normal;
    std::vector<Float3> albedo;  ///< Of the diffuse lobe.
};

/// One machine gives the same bits at any thread count. Throws InputError for options that make no picture.
Truth trace_truth(const Scene& scene, const TruthOptions& options);

}  // namespace twinlight

// Finds the opaque surface at each pixel and evaluates its material.
#pragma once

#include "common/frame/drawing.h"
#include "common/layout/gbuffer.h"

namespace twinlight {

struct OpaqueSurfaces {
    GBuffer gbuffer;
    Buffer<Rg32Uint> visibility;
    Buffer<Rgba16f> motion;
    float far_depth = 0;         ///< Of an orthographic view.
    uint lighting_features = 0;  ///< kLighting* bits that its materials need.
    // The last frame's, which mean something only when Frame::age > 0.
    Buffer<R32f> previous_depth;
    Buffer<Rg32Uint> previous_normals;
    Buffer<Rg32Uint> previous_finish;
};

class OpaquePlanner {
public:
    OpaqueSurfaces plan(const Frame& frame, const World& world);

private:
    std::optional<uint> membership_;
    uint features_ = 0;
    DrawList list_;
    Buffer<Draw> draws_;
};

}  // namespace twinlight

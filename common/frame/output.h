// From a view's pictures to the buffers that its caller reads.
#pragma once

#include "common/frame/opaque.h"
#include "common/layout/passes/tone_map.h"

namespace twinlight {

class Output {
public:
    /// With `summed`, any number of pictures for each eye are averaged; without it there is exactly one.
    Output(const Frame& frame, Uint2 size, bool summed);

    /// `earlier` counts the pictures that this eye's sum already holds, from this frame and those before.
    void add(const Picture& picture, uint eye, uint earlier);

    void finish(const DisplayMapping& mapping);

private:
    const Frame& frame_;
    Uint2 size_;
    Buffer<Rgba32f> sum_;
    Picture only_{};
    uint count_ = 0;
};

/// Fills one eye's part of the layer buffers, which are of `size`.
void plan_layers(const Frame& frame, const World& world, const OpaqueSurfaces& surfaces, Uint2 size, uint eye);

}  // namespace twinlight

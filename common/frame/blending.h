// Plans one view's blended and transmissive surfaces.
#pragma once

#include "common/frame/opaque.h"
#include "common/layout/lighting.h"

namespace twinlight {

struct Blended {
    Buffer<Rgba16f> color;
    Buffer<R32f> coverage;  ///< How much of each pixel those surfaces cover; no buffer when there are none.
};

class BlendPlanner {
public:
    /// Lays them over the lit opaque picture.
    Blended plan(const Frame& frame, const World& world, const OpaqueSurfaces& surfaces, const Lighting& lighting,
                 const Buffer<Rgba16f>& opaque);

private:
    void list_objects(const Frame& frame, const World& world);

    std::optional<uint> membership_;
    DrawList list_;
    uint features_ = 0;
    Buffer<Draw> draws_;
};

}  // namespace twinlight

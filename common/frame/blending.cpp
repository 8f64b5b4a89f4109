#include "common/frame/blending.h"

namespace twinlight {

Blended BlendPlanner::plan(const Frame& /*frame*/, const World& /*world*/, const OpaqueSurfaces& /*surfaces*/,
                           const Lighting& /*lighting*/, const Buffer<Rgba16f>& opaque) {
    return {.color = opaque};
}

}  // namespace twinlight

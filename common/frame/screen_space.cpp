#include "common/frame/screen_space.h"

#include "common/layout/passes/shade.h"

namespace twinlight {

Buffer<Rgba16f> ScreenSpacePlanner::shade(const Frame& frame, const OpaqueSurfaces& surfaces, const Lighting& lighting,
                                          const Buffer<R32f>& sun_share) {
    const auto color = frame.image<Rgba16f>("color");
    frame.builder.add(Shade{.gbuffer = surfaces.gbuffer,
                            .lighting = lighting,
                            .sun_share = sun_share,
                            .color = color,
                            .features = lighting.features});
    return color;
}

Buffer<Rgba16f> ScreenSpacePlanner::resolve(const Frame& /*frame*/, const OpaqueSurfaces& /*surfaces*/,
                                            const Buffer<Rgba16f>& color) {
    return color;
}

Float2 temporal_jitter(uint /*age*/) { return {}; }

}  // namespace twinlight

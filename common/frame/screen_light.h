// Plans ambient occlusion and indirect light, with their own history.
#pragma once

#include "common/frame/screen_inputs.h"
#include "common/layout/passes/shade.h"

namespace twinlight {

void plan_depth_mips(const Frame& frame, const GBuffer& gbuffer);

/// Adds the passes and hands their result to `shade`. `continues` says that the previous frame did the same.
void plan_screen_light(const ScreenInputs& inputs, bool continues, Shade& shade);

}  // namespace twinlight

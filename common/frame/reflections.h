// Plans the two designs of screen-space reflection.
#pragma once

#include "common/frame/screen_inputs.h"
#include "common/layout/passes/reflection_composite.h"
#include "common/layout/passes/shade.h"

namespace twinlight {

/// Adds the passes of `lobe` and hands their result to `shade`. `continues` says that the previous frame did the same.
void plan_lobe_reflections(const ScreenInputs& inputs, bool continues, Shade& shade);

/// Adds `shade`, made to write `color` and the targets of `composite`, and then the trace. Returns the pass that is to
/// follow.
ReflectionComposite plan_composite_reflections(const ScreenInputs& inputs, const Buffer<Rgba16f>& color, Shade& shade);

}  // namespace twinlight

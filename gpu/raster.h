// Records the stages of gpu/shaders/lib/raster.glsl.
#pragma once

#include "common/layout/raster.h"
#include "gpu/recorder.h"

namespace twinlight {

/// `target_texels` is what the shader's function of that name returns. The reset stage runs `reset_groups` groups, at
/// least one, so that the pass can clear its target in it.
void record_raster(Recorder& recorder, Scratch scratch, const Raster& raster, uint target_texels, uint reset_groups);

}  // namespace twinlight

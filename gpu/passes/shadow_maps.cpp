#include "common/layout/passes/shadow_maps.h"

#include <algorithm>

#include "gpu/raster.h"

namespace twinlight {

void record(Recorder& recorder, const ShadowMaps& pass) {
    record_raster(recorder, Scratch::kShadows, pass.raster, pass.view_texels, std::max(pass.chores.width, 1u));
}

}  // namespace twinlight

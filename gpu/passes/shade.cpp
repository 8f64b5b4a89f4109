#include "common/layout/passes/shade.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const Shade& pass) {
    const Uint2 extent(pass.color.width, pass.color.height);
    (pass.features & kLightingRects) != 0 ? recorder.dispatch_in_tall_groups(extent) : recorder.dispatch(extent);
}

}  // namespace twinlight

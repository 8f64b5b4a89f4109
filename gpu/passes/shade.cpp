#include "common/layout/passes/shade.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const Shade& pass) {
    const Uint2 extent(pass.color.width, pass.color.height);
    if ((pass.features & kLightingRects) != 0) {
        recorder.use_scratch(Scratch::kPicture, pass.color.count() * sizeof(Rgba32f));
        recorder.dispatch(extent, kShadeRectStage);
        recorder.barrier();
    }
    recorder.dispatch(extent);
}

}  // namespace twinlight

#include "common/layout/passes/depth_mips.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const DepthMips& pass) {
    recorder.dispatch_groups(static_cast<uint>(pass.levels[kDepthLevels - 1].count()));
}

}  // namespace twinlight

#include "common/layout/passes/temporal_resolve.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const TemporalResolve& pass) {
    const auto tiles = [](uint pixels) { return (pixels + kTemporalTileSide - 1) / kTemporalTileSide; };
    recorder.dispatch_groups(tiles(pass.resolved.width) * tiles(pass.resolved.height));
}

}  // namespace twinlight

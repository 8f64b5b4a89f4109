#include "common/layout/passes/visibility.h"

#include "common/layout/raster_queues.h"
#include "gpu/raster.h"

namespace twinlight {

void record(Recorder& recorder, const Visibility& pass) {
    const auto texels = static_cast<uint>(pass.visibility.count());
    record_raster(recorder, Scratch::kPicture, pass.raster, texels, texels / (kRasterThreads * kClearedPerThread) + 1);
}

}  // namespace twinlight

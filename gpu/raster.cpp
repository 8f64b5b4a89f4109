#include "gpu/raster.h"

#include "common/layout/raster_queues.h"

namespace twinlight {

void record_raster(Recorder& recorder, const Raster& raster, uint target_texels, uint reset_groups) {
    const uint items = raster.draws.width * kDrawMeshlets;
    const std::size_t triangles = triangle_queue_capacity(target_texels);
    recorder.use_scratch(kQueueHeaderBytes + triangles * (kQueuedTriangleBytes + kTilesPerTriangle * kQueuedTileBytes) +
                         std::size_t{items} * kQueuedMeshletBytes);
    recorder.dispatch_groups(reset_groups, kRasterReset);
    if (items == 0) return;
    recorder.barrier();
    recorder.dispatch_groups((items + kRasterThreads - 1) / kRasterThreads, kRasterCull);
    recorder.indirect_barrier();
    recorder.dispatch_indirect(kMeshletDispatchOffset, kRasterMeshlets);
    recorder.indirect_barrier();
    recorder.dispatch_indirect(kTileDispatchOffset, kRasterTiles);
}

}  // namespace twinlight

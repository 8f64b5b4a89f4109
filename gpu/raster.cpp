#include "gpu/raster.h"

#include "common/layout/raster_queues.h"

namespace twinlight {

void record_raster(Recorder& recorder, Scratch scratch, const Raster& raster, uint target_texels, uint reset_groups) {
    const uint draws = raster.draws.width;
    const uint items = draws * kDrawMeshlets;
    recorder.use_scratch(scratch,
                         kQueueHeaderBytes + std::size_t{triangle_queue_capacity(draws)} * kQueuedTriangleBytes +
                             std::size_t{tile_queue_capacity(draws, target_texels)} * kTileQueues * kQueuedTileBytes +
                             std::size_t{items} * kQueuedMeshletBytes);
    const auto drain_queue = [&](uint stage) { recorder.dispatch_indirect(stage * kStageHeaderBytes, stage); };
    recorder.dispatch_groups(reset_groups, kRasterReset);
    if (items == 0) return;
    recorder.barrier();
    recorder.dispatch_groups((items + kRasterThreads - 1) / kRasterThreads, kRasterCull);
    recorder.barrier();
    drain_queue(kRasterMeshlets);
    recorder.barrier();
    for (const uint stage : {kRasterMaskedTiles, kRasterWideTiles, kRasterSmallTiles, kRasterLeftovers})
        drain_queue(stage);
}

}  // namespace twinlight

#include "common/layout/passes/blend.h"

#include "common/layout/blend_bins.h"
#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const Blend& pass) {
    const Uint2 size(pass.color.width, pass.color.height);
    const uint cells = cells_before(size, end_of_grids(size));
    recorder.use_scratch(Scratch::kPicture, kBinHeaderBytes + std::size_t{cells} * kBinCellBytes +
                                                std::size_t{pass.triangle_count} *
                                                    (kBinnedPolygonBytes + kCellsPerTriangle * kBinEntryBytes));
    const auto stage = [&](uint groups, uint which) {
        recorder.dispatch_groups(groups, which);
        recorder.barrier();
    };
    stage(cells / kBlendThreads + 1, kBlendClear);
    stage(pass.raster.draws.width * kDrawMeshlets, kBlendSetUp);
    stage(cells / kBlendThreads + 1, kBlendAllocate);
    stage(pass.triangle_count / kBlendThreads + 1, kBlendList);
    recorder.dispatch_groups(((size.x - 1) / kBlendTileWidth + 1) * ((size.y - 1) / kBlendTileHeight + 1),
                             kBlendComposite);
}

}  // namespace twinlight

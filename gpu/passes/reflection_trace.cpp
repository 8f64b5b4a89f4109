#include "common/layout/passes/reflection_trace.h"

#include "gpu/recorder.h"

namespace twinlight {

void record(Recorder& recorder, const ReflectionTrace& pass) {
    const auto blocks_in = [](uint pixels) { return (pixels + kTraceBlockSide - 1) / kTraceBlockSide; };
    const Uint2 blocks(blocks_in(pass.depth.width), blocks_in(pass.depth.height));
    recorder.use_scratch(Scratch::kPicture, std::size_t{blocks.x} * blocks.y * sizeof(Rg32Uint));
    recorder.dispatch({blocks.x * kTraceBlockSide / 2, blocks.y * kTraceBlockSide}, kTraceBlockStage);
    recorder.barrier();
    recorder.dispatch({pass.depth.width, pass.depth.height});
}

}  // namespace twinlight

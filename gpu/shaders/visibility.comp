#include "common/layout/passes/visibility.h"
#include "common/layout/raster_queues.h"
#include "lib/pass.glsl"

GROUP_PASS(Visibility, kRasterThreads)

#include "lib/raster.glsl"

layout(buffer_reference, scalar, buffer_reference_align = 8) buffer Keys { uint64_t items[]; };

uint target_texels() { return pass.visibility.width * pass.visibility.height; }

bool may_win(uint texel, uint depth) { return depth >= ELEMENT(Rg32Uint, pass.visibility, texel).y; }

void draw_fragment(uint texel, uint depth, uint id) {
    atomicMax(Keys(pass.visibility.address).items[CHECKED(pass.visibility, texel)], packUint2x32(uvec2(id, depth)));
}

void run(uint group, uint thread) {
    if (kStage == kRasterReset) {
        for (uint i = 0u; i < kClearedPerThread; ++i) {
            const uint texel = (group * kClearedPerThread + i) * kRasterThreads + thread;
            if (texel < target_texels()) store(pass.visibility, texel, uvec2(0u));
        }
    }
    rasterise(group, thread);
}

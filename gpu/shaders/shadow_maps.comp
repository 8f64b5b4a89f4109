#include "common/layout/passes/shadow_maps.h"
#include "common/layout/raster_queues.h"
#include "lib/pass.glsl"

GROUP_PASS(ShadowMaps, kRasterThreads)

#include "lib/raster.glsl"

// glslang makes invalid code of `?:` on structs in a block.
UpdateR32f maps_holding(uint texel) {
    if (texel >= kFirstLocalTexel) return pass.local_maps;
    return pass.sun_maps;
}

// Depths are positive floats, whose bits order as they do.
#define DEPTH_BITS(maps, texel) ELEMENT(R32f, maps, (texel) & ~kFirstLocalTexel)

uint target_texels() { return pass.view_texels; }

bool may_win(uint texel, uint depth) {
    const UpdateR32f maps = maps_holding(texel);
    return depth > DEPTH_BITS(maps, texel);
}

void draw_fragment(uint texel, uint depth, uint id) {
    const UpdateR32f maps = maps_holding(texel);
    atomicMax(DEPTH_BITS(maps, texel), depth);
}

void do_chore(const ShadowChore chore, uint thread) {
    const UpdateR32f maps = maps_holding(chore.first_texel);
    const uint width = chore.size & 0xffffu;
    const uint count = width * (chore.size >> 16);
    const uvec2 stride = uvec2(kRasterThreads % width, kRasterThreads / width);
    uvec2 place = uvec2(thread % width, thread / width);
    for (uint i = thread; i < count; i += kRasterThreads) {
        const uint texel = chore.first_texel + place.y * maps.width + place.x;
        if (chore.kind == kChoreClear) DEPTH_BITS(maps, texel) = 0u;
        if (chore.kind == kChoreRestore) DEPTH_BITS(maps, texel) = ELEMENT(R32f, pass.saved, chore.first_saved + i);
        if (chore.kind == kChoreSave) ELEMENT(R32f, pass.saved, chore.first_saved + i) = DEPTH_BITS(maps, texel);
        place += stride;
        if (place.x >= width) place = uvec2(place.x - width, place.y + 1u);
    }
}

void run(uint group, uint thread) {
    if (kStage == kRasterReset && group < pass.chores.width) do_chore(element(pass.chores, group), thread);
    rasterise(group, thread);
}

#include "common/layout/passes/depth_mips.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

GROUP_PASS(DepthMips, 256)

shared float tile[kDepthTileSide][kDepthTileSide];

// Threads past the edge repeat the last column and row, which changes no maximum.
void run(uint group, uint thread) {
    const uint columns = pass.levels[kDepthLevels - 1u].width;
    const uvec2 place = uvec2(thread % kDepthTileSide, thread / kDepthTileSide);
    const ivec2 first = ivec2(uvec2(group % columns, group / columns) * kDepthTileSide + place);
    const vec4 depths = load_quad(pass.depth, first + first);
    float farthest = max(max(depths.x, depths.y), max(depths.z, depths.w));
    for (uint level = 0u; level < kDepthLevels; ++level) {
        const uint side = 1u << level;
        if (((place.x | place.y) & (side - 1u)) == 0u) {
            if (level > 0u) {
                const uvec2 other = place + (side >> 1);
                farthest =
                    max(max(farthest, tile[place.y][other.x]), max(tile[other.y][place.x], tile[other.y][other.x]));
            }
            tile[place.y][place.x] = farthest;
            const WriteR32f target = pass.levels[level];
            if (is_inside(first >> level, size_of(target))) store(target, first >> level, farthest);
        }
        barrier();
    }
}

#include "common/layout/passes/depth_mips.h"

#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

template <class Source>
void halve(const Source& source, const WriteR32f& level) {
    for_each_pixel(level, [&](const Pixel& texel) {
        const Vec4 depths = load_quad(source, texel + texel);
        store(level, texel, max(max(depths.x, depths.y), max(depths.z, depths.w)));
    });
}

}  // namespace

void run(const DepthMips& pass) {
    halve(pass.depth, pass.levels[0]);
    for (uint level = 1; level < kDepthLevels; ++level) halve(pass.levels[level - 1], pass.levels[level]);
}

END_FORMULAS

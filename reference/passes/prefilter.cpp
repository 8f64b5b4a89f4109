#include "common/layout/passes/prefilter.h"

#include "reference/lib/atlas.h"

BEGIN_FORMULAS

namespace {

void filter(const Prefilter& pass, const Pixel& pixel) {
    const uint map = pixel.row / pass.atlas.rows;
    const uint row = pixel.row - map * pass.atlas.rows;
    uint level = 0;
    while (any(level_row(pass.atlas, level + 1) <= row)) ++level;
    const Uint side = level_side(pass.atlas, level);
    const Mask inside = Uint(pixel.x) <= side;
    if (!any(inside)) return store(pass.filtered, pixel, Vec4(0.0f));
    const Vec2 texel(to_real(pixel.x), to_real(row - level_row(pass.atlas, level)));
    const Basis basis = basis_around(unit(texel_point(texel, side)));
    Vec4 sum(0.0f);
    for (uint i = 0; i < pass.sample_counts[level]; ++i) {
        const Vec4 tap = std::bit_cast<Float4>(element(pass.samples, level * pass.samples.width + i));
        sum +=
            Vec4(sample_atlas(pass.source, pass.source_atlas, out_of_basis(basis, xyz(tap)), tap.w, map), 1.0f) * tap.z;
    }
    TRACE(sum);
    store(pass.filtered, pixel, select(inside, Vec4(xyz(sum) * reciprocal(sum.w), 1.0f), Vec4(0.0f)));
}

}  // namespace

void run(const Prefilter& pass) {
    // The rough levels are few rows and most of the work, so each row is a task.
    for_each_tile({pass.filtered.width, pass.filtered.height}, {1024, 1},
                  [&](const Tile& tile) { tile.for_each_pixel([&](const Pixel& pixel) { filter(pass, pixel); }); });
}

END_FORMULAS

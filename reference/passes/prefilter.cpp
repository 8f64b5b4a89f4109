#include "common/layout/passes/prefilter.h"

#include "reference/lib/atlas.h"

BEGIN_FORMULAS

void run(const Prefilter& pass) {
    const uint first_row = lane(level_row(pass.atlas, pass.level), 0);
    for_each_tile(pass.extent, {128, 1}, [&](const Tile& tile) {
        tile.for_each_pixel([&](const Pixel& pixel) {
            const Basis basis = basis_around(unit(texel_point(to_real(pixel), level_side(pass.atlas, pass.level))));
            Vec4 sum(0.0f);
            for (uint i = 0; i < pass.samples.width; ++i) {
                const Vec4 tap = std::bit_cast<Float4>(element(pass.samples, i));
                sum +=
                    Vec4(sample_atlas(pass.source, pass.source_atlas, out_of_basis(basis, xyz(tap)), tap.w, 0u), 1.0f) *
                    tap.z;
            }
            TRACE(sum);
            const Pixel place(pixel.column + pass.first_column, pixel.row + first_row,
                              pass.extent.x + pass.first_column);
            store(pass.filtered, place, Vec4(xyz(sum) * reciprocal(sum.w), 1.0f));
        });
    });
}

END_FORMULAS

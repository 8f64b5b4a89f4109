// Filtered reads of tables, octahedral atlases and the sky's panorama.
#pragma once

#include "common/shading/atlas.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

template <class Texel>
FORMULA ValueOf<Texel> sample_cell(const Bound<Texel, Access::kRead>& table, const Cell& cell) {
    const Uint top = index_of(table, cell.texel);
    const Uint bottom = top + table.width;
    return lerp(lerp(load(table, top), load(table, top + 1u), cell.share.x),
                lerp(load(table, bottom), load(table, bottom + 1u), cell.share.x), cell.share.y);
}

/// `level` may lie between two, and must not be past the last.
Vec3 sample_atlas(const ReadRgba16f& maps, const Atlas& atlas, const Vec3& direction, Real level, Uint map);

Vec4 sample_corners(const ReadRgba16f& image, const Corners& cell);

Vec3 sample_panorama(const ReadRgba16f& panorama, const Vec3& direction);

END_FORMULAS

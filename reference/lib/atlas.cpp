#include "reference/lib/atlas.h"

BEGIN_FORMULAS

Vec3 sample_atlas(const ReadRgba16f& maps, const Atlas& atlas, const Vec3& direction, Real level, Uint map) {
    const Vec2 octahedral = to_octahedral(direction);
    const Real share = fraction(level);
    const Vec3 finer = xyz(sample_cell(maps, atlas_cell(atlas, octahedral, to_uint(level), map)));
    if (!any(share > 0.0f)) return finer;
    const Vec3 coarser = xyz(sample_cell(maps, atlas_cell(atlas, octahedral, to_uint(level) + 1u, map)));
    return select(share > 0.0f, lerp(finer, coarser, share), finer);
}

Vec4 sample_corners(const ReadRgba16f& image, const Corners& cell) {
    const Vec4 top = lerp(load(image, cell.first), load(image, Ivec2(cell.second.x, cell.first.y)), cell.share.x);
    const Vec4 bottom = lerp(load(image, Ivec2(cell.first.x, cell.second.y)), load(image, cell.second), cell.share.x);
    return lerp(top, bottom, cell.share.y);
}

Vec3 sample_panorama(const ReadRgba16f& panorama, const Vec3& direction) {
    return xyz(sample_corners(panorama, panorama_cell(size_of(panorama), direction)));
}

END_FORMULAS

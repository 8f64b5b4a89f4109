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

Vec3 sample_panorama(const ReadRgba16f& panorama, const Vec3& direction) {
    const PanoramaCell cell = panorama_cell(size_of(panorama), direction);
    const Vec4 top = lerp(load(panorama, cell.first), load(panorama, Ivec2(cell.second.x, cell.first.y)), cell.share.x);
    const Vec4 bottom =
        lerp(load(panorama, Ivec2(cell.first.x, cell.second.y)), load(panorama, cell.second), cell.share.x);
    return xyz(lerp(top, bottom, cell.share.y));
}

END_FORMULAS

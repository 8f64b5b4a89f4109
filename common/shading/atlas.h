// Addressing in octahedral atlases and in the sky's panorama.
#pragma once

#include "common/layout/ambient.h"
#include "common/math/functions.h"
#include "common/math/packing.h"

BEGIN_FORMULAS

FORMULA Uint level_side(In(Atlas) atlas, Uint level) { return Uint(atlas.side) >> min(level, atlas.halvings); }

FORMULA Uint level_row(In(Atlas) atlas, Uint level) {
    const Uint side = level_side(atlas, level);
    return ((atlas.side - side) << 1) + (level - min(level, atlas.halvings)) * side + level;
}

/// The point of the octahedron at a position counted in texels of a level.
FORMULA Vec3 texel_point(In(Vec2) texel, Uint side) {
    return on_octahedron(texel * (2.0f * reciprocal(to_real(side))) - 1.0f);
}

/// A position beyond the border, folded back: along each edge, the two halves are the same directions.
FORMULA Vec2 fold_texel(In(Vec2) texel, Real side) {
    const Vec2 across =
        select(texel.x < 0.0f || texel.x > side, Vec2(side - abs(side - abs(texel.x)), side - texel.y), texel);
    return select(across.y < 0.0f || across.y > side, Vec2(side - across.x, side - abs(side - abs(across.y))), across);
}

/// The weight of the finer level's texel at `offset` (-1 to 1): a tent, times the solid angle that the texel covers.
FORMULA Real mip_weight(In(Vec2) texel, Uint side, In(Vec2) offset) {
    const Real inverse_distance = inverse_root(norm_squared(texel_point(texel, side)));
    return (2.0f - abs(offset.x)) * (2.0f - abs(offset.y)) * inverse_distance * square(inverse_distance);
}

/// The top left texel of a bilinear sample and the shares of its neighbours.
struct Cell {
    Ivec2 texel;
    Vec2 share;
};

/// In a table of `cells` + 1 texels each way, at a position in 0..1.
FORMULA Cell cell_at(In(Vec2) position, Real cells) {
    const Vec2 scaled = clamp(position, Vec2(0.0f), Vec2(1.0f)) * cells;
    const Vec2 whole = min(floor(scaled), Vec2(cells - 1.0f));
    Cell cell;
    cell.texel = to_int(whole);
    cell.share = scaled - whole;
    return cell;
}

FORMULA Cell atlas_cell(In(Atlas) atlas, In(Vec2) octahedral, Uint level, Uint map) {
    Cell cell = cell_at(octahedral * 0.5f + 0.5f, to_real(level_side(atlas, level)));
    cell.texel.y += Int(map * atlas.rows + level_row(atlas, level));
    return cell;
}

/// Levels crowd towards the mirror, where a little roughness changes the most.
FORMULA Real level_of_roughness(Real roughness) {
    return to_real(kRoughnessLevels - 1u) * roughness * (2.0f - roughness);
}

FORMULA Vec3 unturned(In(Sky) sky, In(Vec3) direction) {
    return Vec3(direction.x * sky.rotation.x - direction.z * sky.rotation.y, direction.y,
                direction.x * sky.rotation.y + direction.z * sky.rotation.x);
}

/// A bilinear sample between two texels that need not be neighbours in memory, as at a seam or a border.
struct Corners {
    Ivec2 first;
    Ivec2 second;
    Vec2 share;
};

/// A panorama wraps sideways and is held at the poles.
FORMULA Corners panorama_cell(In(Ivec2) size, In(Vec3) direction) {
    const Real u = arc_tangent(direction.z, direction.x) * kInverseTwoPi + 0.5f;
    const Real v = arc_tangent(norm(Vec2(direction.x, direction.z)), direction.y) * kInversePi;
    const Vec2 position = Vec2(u, v) * to_real(size) - 0.5f;
    const Ivec2 whole = to_int(floor(position));
    Corners cell;
    cell.first = Ivec2(select(whole.x < 0, size.x - 1, whole.x), max(whole.y, 0));
    cell.second = Ivec2(select(whole.x + 1 < size.x, whole.x + 1, 0), min(whole.y + 1, size.y - 1));
    cell.share = position - floor(position);
    return cell;
}

END_FORMULAS

// Where a surface reads an irradiance volume.
#pragma once

#include "common/layout/ambient.h"
#include "common/math/vector.h"

BEGIN_FORMULAS

/// The surface reads this many cells ahead of itself, which keeps most of the light behind a thin wall out.
constexpr float kVolumeOffsetCells = 0.5f;

/// The eight cells around a point, and the three of each cell's texels that a normal picks.
struct VolumeSample {
    Uint first_texel;
    Uint step_x;  // In texels; 0 at the far border.
    Uint step_y;
    Uint step_z;
    Vec3 share;
    Uint component_x;
    Uint component_y;
    Uint component_z;
};

FORMULA VolumeSample volume_sample(In(VolumeRecord) volume, In(Vec3) position, In(Vec3) normal) {
    const Vec3 last = Vec3(volume.last_cell);
    const Vec3 from_centre = (position - volume.zone.centre) * volume.cells_per_metre;
    const Vec3 place = clamp(from_centre + last * 0.5f + normal * kVolumeOffsetCells, Vec3(0.0f), last);
    const Vec3 cell = floor(place);
    VolumeSample at;
    at.first_texel = volume.first_texel + to_uint(cell.x) * kVolumeDirections + to_uint(cell.y) * volume.row_texels +
                     to_uint(cell.z) * volume.slice_texels;
    at.step_x = select(cell.x < last.x, kVolumeDirections, 0u);
    at.step_y = select(cell.y < last.y, volume.row_texels, 0u);
    at.step_z = select(cell.z < last.z, volume.slice_texels, 0u);
    at.share = place - cell;
    at.component_x = select(normal.x < 0.0f, 1u, 0u);
    at.component_y = select(normal.y < 0.0f, 3u, 2u);
    at.component_z = select(normal.z < 0.0f, 5u, 4u);
    return at;
}

/// Bits 0, 1 and 2 of `corner` choose the far cell along X, Y and Z.
FORMULA Uint corner_texel(In(VolumeSample) at, uint corner) {
    return at.first_texel + at.step_x * (corner & 1u) + at.step_y * ((corner >> 1) & 1u) + at.step_z * (corner >> 2);
}

FORMULA Real corner_weight(In(VolumeSample) at, uint corner) {
    const Vec3 near = 1.0f - at.share;
    return select((corner & 1u) != 0u, at.share.x, near.x) * select((corner & 2u) != 0u, at.share.y, near.y) *
           select((corner & 4u) != 0u, at.share.z, near.z);
}

/// Valve's ambient cube (McTaggart 2004).
FORMULA Vec3 cube_irradiance(In(Vec3) normal, In(Vec3) x, In(Vec3) y, In(Vec3) z) {
    return x * square(normal.x) + y * square(normal.y) + z * square(normal.z);
}

END_FORMULAS

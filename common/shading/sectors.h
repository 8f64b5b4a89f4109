// Occlusion by visibility bitmask: Therrien et al. 2023.
//
// A slice is a plane through the view direction, and stands for a wedge of the surface's hemisphere. At an angle t from
// the view direction the wedge is |sin t| wide, so solid angle grows as 1 - cos t, and every slice holds the same
// amount of it. Sectors are even steps of that: the share of them that is covered is the share of the hemisphere, with
// no weight for each slice and no inverse cosine.
#pragma once

#include "common/layout/passes/sector_gather.h"
#include "common/math/functions.h"
#include "common/shading/occluders.h"

BEGIN_FORMULAS

constexpr float kLastSector = 31.0f;
constexpr float kHalfOfSectors = 16.0f;
constexpr float kSectorShare = 0.03125f;
constexpr float kBrightestBounce = 16.0f;
/// Most things are deeper than a stud, so coverage is widened this many times more behind a sample than before it.
constexpr float kBackMargins = 2.0f;

/// The cosines between the view direction and a sample, and between it and a point `thickness` behind the sample.
FORMULA Vec2 sample_cosines(In(Occluder) occluder, float thickness) {
    const Real back = occluder.front - thickness;
    return Vec2(occluder.front * coarse_inverse_root(distance_squared_to(occluder)),
                back * coarse_inverse_root(square(back) + occluder.across_squared));
}

/// The sectors whose centres lie past `place` + 1.
FORMULA Uint sectors_after(Real place) {
    return Uint(0xfffffffeu) << (as_uint(min(place, kLastSector) + kWholeNumberShift) & 31u);
}

/// Each side of a slice has a mask of its own, in which sectors are counted towards that side's horizon. The margin in
/// front shrinks towards the view direction, as a fixed angle's would.
FORMULA Uint covered_sectors(In(Slice) slice, float side, In(Vec2) cosines, float margin) {
    const Real middle = max(kHalfOfSectors * (1.0f - slice.normal_sine * side) - 1.0f, 0.0f) + kHalfOfSectors;
    const float widening = margin * kHalfOfSectors;
    return sectors_after((middle - widening) + cosines.x * (cosines.x * widening - kHalfOfSectors)) ^
           sectors_after((middle + widening * kBackMargins) - cosines.y * kHalfOfSectors);
}

/// What a sample's colour counts for: the share of the slice that it is first to cover, times twice the receiving
/// normal's cosine, which averages 1. Those sectors lie just behind the sample, and the cosine is that of their middle.
FORMULA Real bounce_weight(In(Receiver) receiver, In(Slice) slice, float side, Real front_cosine, Uint fresh) {
    const Real share = small_to_real(count_bits(fresh)) * kSectorShare;
    const Real middle = front_cosine - share;
    const Real facing =
        receiver.view_cosine * middle + slice.tangent_cosine * side * coarse_root(1.0f - middle * middle);
    return share * 2.0f * max(facing, 0.0f);
}

FORMULA Vec3 bounce_color(In(Vec4) previous, float gain) { return min(xyz(previous) * gain, Vec3(kBrightestBounce)); }

FORMULA Vec4 gathered_light(In(Vec3) bounce, Uint covered, float inverse_slices, float least_visibility) {
    const Real visibility = 1.0f - small_to_real(covered) * kSectorShare * inverse_slices;
    return Vec4(bounce * inverse_slices, clamp(visibility, least_visibility, 1.0f));
}

END_FORMULAS

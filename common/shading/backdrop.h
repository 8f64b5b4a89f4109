// The pyramid of the opaque picture. Level 0 is at the top left of its buffer, and the rest are in a column beside it.
#pragma once

#include "common/shading/atlas.h"

BEGIN_FORMULAS

FORMULA Ivec2 backdrop_size(In(Ivec2) picture, Int level) {
    return Ivec2((picture.x - 1) >> level, (picture.y - 1) >> level) + 1;
}

/// Sizes are rounded up, so each level gets a row to spare.
FORMULA Ivec2 backdrop_origin(In(Ivec2) picture, Int level) {
    const Int above = max(level - 1, 0);
    return Ivec2(select(level > 0, picture.x, 0), picture.y - (picture.y >> above) + above);
}

/// The inverse of a depth in studs. Unlike depth, its mean over a region that shows some sky stays useful.
FORMULA Real nearness_of(Real depth, float stud) { return min(divide(stud, max(depth, 1e-9f)), 1000.0f); }

constexpr int kHalvingTaps = 6;

/// The binomial weights 1, 5, 10, 10, 5, 1 over 32. They blur enough for a bilinear read to hide the texels.
FORMULA float halving_weight(int tap) {
    return tap == 0 || tap == 5 ? 0.03125f : tap == 1 || tap == 4 ? 0.15625f : 0.3125f;
}

/// A bilinear read of level l is close to a Gaussian of 0.77 * 2^l pixels.
FORMULA Real backdrop_level(Real blur_pixels, uint levels) {
    return min(coarse_log_two(1.0f + 1.3f * blur_pixels), to_real(levels - 1u));
}

/// A bilinear sample that is held inside its level.
FORMULA Corners backdrop_cell(In(Ivec2) picture, In(Vec2) pixel, Int level) {
    const Ivec2 last = backdrop_size(picture, level) - 1;
    const Vec2 position = clamp(pixel * as_real(Uint(127 - level) << 23) - 0.5f, Vec2(0.0f), to_real(last));
    const Ivec2 whole = to_int(position);
    Corners cell;
    cell.first = whole + backdrop_origin(picture, level);
    cell.second = min(whole + 1, last) + backdrop_origin(picture, level);
    cell.share = position - to_real(whole);
    return cell;
}

END_FORMULAS

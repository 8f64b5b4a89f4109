// Noise and sample patterns. Each is a pure function of its integer arguments, never of scheduling.
#pragma once

#include "common/math/packing.h"

BEGIN_FORMULAS

/// A bijective mix of 32 bits, with the constants of Wellons's "lowbias32".
FORMULA Uint scramble(Uint seed) {
    const Uint a = (seed ^ (seed >> 16)) * 0x7feb352du;
    const Uint b = (a ^ (a >> 15)) * 0x846ca68bu;
    return b ^ (b >> 16);
}

/// The top 23 bits of a word as a number in [0, 1).
FORMULA Real unit_interval(Uint bits) { return as_real((bits >> 9) | 0x3f800000u) - 1.0f; }

/// Point `index` of the golden-ratio sequence, in [0, 1).
FORMULA Real golden_sequence(Uint index) { return unit_interval(index * 0x9e3779b9u + 0x80000000u); }

/// Point `index` of Roberts's R2 sequence, in [0, 1)^2.
FORMULA Vec2 plastic_sequence(Uint index) {
    return Vec2(unit_interval(index * 0xc13fa9a9u + 0x80000000u), unit_interval(index * 0x91e10da5u + 0x80000000u));
}

/// Point `index` of a Fibonacci lattice on the unit square: evenly spaced in x, golden in y.
FORMULA Vec2 lattice_point(Uint index, Real inverse_count) {
    return Vec2((to_real(index) + 0.5f) * inverse_count, golden_sequence(index));
}

END_FORMULAS

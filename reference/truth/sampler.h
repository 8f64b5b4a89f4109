// Low-discrepancy numbers: pairs of Sobol's first two dimensions, shuffled and Owen-scrambled afresh for each use.
// Burley 2020, "Practical Hash-based Owen Scrambling".
#pragma once

#include "common/math/functions.h"
#include "common/math/noise.h"

namespace twinlight::truth {

constexpr float kBelowOne = 0x1.fffffep-1f;

class Sampler {
public:
    /// Point `index` of the sequence that `seed` names.
    Sampler(uint seed, uint index) : seed_(scramble(seed)), reversed_index_(reverse(index)) {}

    /// In [0, 1)^2. Different dimensions are independent.
    Float2 pair(uint dimension) const {
        const uint key = scramble(seed_ + dimension * 0x9e3779b9u);
        const uint index = reverse(permute(reversed_index_, key));
        return {to_unit(index, key * 0x2c1b3c6du + 1), to_unit(pascal(index), scramble(key))};
    }

    /// White noise, for choices whose number is not known in advance.
    uint bits(uint dimension) const { return scramble(scramble(seed_ ^ reversed_index_) + dimension * 0x85ebca6bu); }

private:
    static uint reverse(uint x) {
        x = __builtin_bswap32(x);
        x = ((x & 0xf0f0f0f0u) >> 4) | ((x & 0x0f0f0f0fu) << 4);
        x = ((x & 0xccccccccu) >> 2) | ((x & 0x33333333u) << 2);
        return ((x & 0xaaaaaaaau) >> 1) | ((x & 0x55555555u) << 1);
    }

    /// Each bit is flipped by a hash of the bits below it. The constants are Vegdahl's.
    static uint permute(uint x, uint key) {
        x ^= x * 0x3d20adeau;
        x = (x + key) * ((key >> 16) | 1u);
        x ^= x * 0x05526c56u;
        return x ^ (x * 0x53a22864u);
    }

    /// Sobol's second generator matrix is Pascal's triangle modulo 2, which factors like a butterfly.
    static uint pascal(uint x) {
        x ^= x >> 16;
        x ^= (x & 0xff00ff00u) >> 8;
        x ^= (x & 0xf0f0f0f0u) >> 4;
        x ^= (x & 0xccccccccu) >> 2;
        return x ^ ((x & 0xaaaaaaaau) >> 1);
    }

    /// `digits` has the first binary digit lowest.
    static float to_unit(uint digits, uint key) { return to_real(reverse(permute(digits, key)) >> 8) * 0x1p-24f; }

    uint seed_;
    uint reversed_index_;
};

/// Around +Z, with the density z / pi.
inline Float3 sample_cosine(Float2 random) { return {circle_point(random.y) * root(random.x), root(1 - random.x)}; }

/// Evenly over the cap around +Z that is `height` deep: 2 is the whole sphere.
inline Float3 sample_cap(float height, Float2 random) {
    const float drop = height * random.x;
    return {circle_point(random.y) * root(drop * (2 - drop)), 1 - drop};
}

/// The weights of a triangle's second and third corners, evenly over its area.
inline Float2 sample_triangle(Float2 random) { return Float2(1 - random.y, random.y) * root(random.x); }

/// Veach's power heuristic for the technique that drew the sample.
inline float mis_weight(float own_density, float other_density) {
    return 1 / (1 + square(other_density / own_density));
}

}  // namespace twinlight::truth

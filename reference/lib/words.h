// Moves 32-bit words between memory and lanes: the only code of the reference that depends on the lane width.
#pragma once

#include <array>
#include <cstring>

#include "common/math/real.h"

BEGIN_FORMULAS

template <int kCount>
using Words = std::array<Uint, kCount>;

#ifdef TWINLIGHT_SIMD

FORMULA Int lane_index() { return hn::Iota(kTag<int>, 0); }

template <class T>
FORMULA Lanes<T> load_lanes(const T* first) {
    return hn::LoadU(kTag<T>, first);
}

template <class T>
FORMULA void store_lanes(T* first, Lanes<T> lanes) {
    hn::StoreU(lanes.raw, kTag<T>, first);
}

/// Lane i holds the i-th of consecutive texels of kCount words.
template <int kCount>
FORMULA Words<kCount> load_words(const uint* first) {
    Words<kCount> w;
    if constexpr (kCount == 1) w[0] = load_lanes(first);
    if constexpr (kCount == 2) {
        const auto low = load_lanes(first).raw;
        const auto high = load_lanes(first + kLanes).raw;
        w = {hn::ConcatEven(kTag<uint>, high, low), hn::ConcatOdd(kTag<uint>, high, low)};
    }
    if constexpr (kCount == 4) hn::LoadInterleaved4(kTag<uint>, first, w[0].raw, w[1].raw, w[2].raw, w[3].raw);
    return w;
}

template <int kCount>
FORMULA void store_words(uint* first, const Words<kCount>& w) {
    if constexpr (kCount == 1) store_lanes(first, w[0]);
    if constexpr (kCount == 2) hn::StoreInterleaved2(w[0].raw, w[1].raw, kTag<uint>, first);
    if constexpr (kCount == 4) hn::StoreInterleaved4(w[0].raw, w[1].raw, w[2].raw, w[3].raw, kTag<uint>, first);
}

/// Lane i holds the kCount words at `base + index[i] * kStride`. Separate loads and a transpose beat the gather
/// instruction on most processors, and by far when a lane wants several adjacent words.
template <int kCount, std::size_t kStride>
FORMULA Words<kCount> gather_words(const uint* base, Uint index) {
    alignas(sizeof index) uint indices[kLanes];
    store_lanes(indices, index);
    // Keeps the indices in memory, from where they load faster than they can be extracted.
    asm("" : "+m"(indices));
    const auto at = [&](int i) __attribute__((always_inline)) { return base + indices[i] * kStride; };
    if constexpr (kCount == 1) {
        using Raw = uint __attribute__((vector_size(sizeof index)));
        const Raw raw = {*at(0), *at(1), *at(2), *at(3), *at(4), *at(5), *at(6), *at(7)};
        return {std::bit_cast<decltype(index.raw)>(raw)};
    } else if constexpr (kCount == 2) {
        using Raw = std::uint64_t __attribute__((vector_size(sizeof index)));
        const auto pair = [&](int i) __attribute__((always_inline)) {
            std::uint64_t bits = 0;
            std::memcpy(&bits, at(i), sizeof bits);
            return bits;
        };
        const auto low = std::bit_cast<decltype(index.raw)>(Raw{pair(0), pair(1), pair(2), pair(3)});
        const auto high = std::bit_cast<decltype(index.raw)>(Raw{pair(4), pair(5), pair(6), pair(7)});
        return {hn::ConcatEven(kTag<uint>, high, low), hn::ConcatOdd(kTag<uint>, high, low)};
    } else {
        const hn::Half<hn::ScalableTag<uint>> block;
        const auto row = [&](int i) __attribute__((always_inline)) {
            return hn::Combine(kTag<uint>, hn::LoadU(block, at(i + 4)), hn::LoadU(block, at(i)));
        };
        const auto r0 = row(0);
        const auto r1 = row(1);
        const auto r2 = row(2);
        const auto r3 = row(3);
        const auto low02 = hn::InterleaveLower(kTag<uint>, r0, r2);
        const auto low13 = hn::InterleaveLower(kTag<uint>, r1, r3);
        const auto high02 = hn::InterleaveUpper(kTag<uint>, r0, r2);
        const auto high13 = hn::InterleaveUpper(kTag<uint>, r1, r3);
        return {hn::InterleaveLower(kTag<uint>, low02, low13), hn::InterleaveUpper(kTag<uint>, low02, low13),
                hn::InterleaveLower(kTag<uint>, high02, high13), hn::InterleaveUpper(kTag<uint>, high02, high13)};
    }
}

#else

FORMULA Int lane_index() { return 0; }

template <class T>
FORMULA T load_lanes(const T* first) {
    return *first;
}

template <class T>
FORMULA void store_lanes(T* first, T lanes) {
    *first = lanes;
}

template <int kCount>
FORMULA Words<kCount> load_words(const uint* first) {
    Words<kCount> words;
    std::memcpy(&words, first, sizeof words);
    return words;
}

template <int kCount>
FORMULA void store_words(uint* first, const Words<kCount>& words) {
    std::memcpy(first, &words, sizeof words);
}

template <int kCount, std::size_t kStride>
FORMULA Words<kCount> gather_words(const uint* base, Uint index) {
    return load_words<kCount>(base + index * kStride);
}

#endif

FORMULA Uint from_words(const Words<1>& w) { return w[0]; }
FORMULA Uvec2 from_words(const Words<2>& w) { return {w[0], w[1]}; }
FORMULA Uvec4 from_words(const Words<4>& w) { return {w[0], w[1], w[2], w[3]}; }
FORMULA Words<1> to_words(Uint x) { return {x}; }
FORMULA Words<2> to_words(const Uvec2& v) { return {v.x, v.y}; }
FORMULA Words<4> to_words(const Uvec4& v) { return {v.x, v.y, v.z, v.w}; }

END_FORMULAS

// Seeded choices that are the same with every compiler and standard library.
#pragma once

#include <initializer_list>
#include <random>

#include "common/math/plain.h"

namespace twinlight {

/// C++ orders the evaluation of braced lists but not of a call's arguments, so draw at most once in a call.
class Random {
public:
    explicit Random(uint seed) : engine_(seed) {}

    uint word() { return static_cast<uint>(engine_()); }
    uint below(std::size_t count) { return static_cast<uint>(word() % count); }
    /// Both ends are included.
    uint whole(uint least, uint most) { return least + below(most - least + 1); }
    bool one_in(uint count) { return below(count) == 0; }
    float real(float least, float most) {
        return least + (most - least) * (static_cast<float>(word() >> 8) * 0x1p-24f);
    }
    Float3 triple(float least, float most) { return {real(least, most), real(least, most), real(least, most)}; }

    template <class T>
    T one_of(std::initializer_list<T> choices) {
        return choices.begin()[below(choices.size())];
    }

private:
    std::mt19937 engine_;
};

}  // namespace twinlight

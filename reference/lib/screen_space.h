// Loads that the screen-space passes share, named as in gpu/shaders/lib/screen_space.glsl.
#pragma once

#include "common/shading/screen_space.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

/// The texel nearest to `texel` that the buffer has.
template <class Texel, Access kAccess>
FORMULA ValueOf<Texel> load_held(const Bound<Texel, kAccess>& buffer, const Ivec2& texel) {
    return load(buffer, clamp(texel, Ivec2(0), size_of(buffer) - 1));
}

/// Two texels by two from `corner` on, in reading order.
template <Access kAccess>
FORMULA Vec4 load_quad(const Bound<R32f, kAccess>& buffer, const Ivec2& corner) {
    const Ivec2 first = clamp(corner, Ivec2(0), size_of(buffer) - 1);
    const Mask has_two = Uint(corner.x) < buffer.width - 1;
    const auto row = [&](Int y) __attribute__((always_inline)) {
        // The second word may belong to the next row, or to the buffer's padding.
        const auto words = gather_words<2, 1>(buffer.data()->words, index_of(buffer, {first.x, y}));
        return Vec2(as_real(words[0]), as_real(select(has_two, words[1], words[0])));
    };
    return {row(first.y), row(clamp(corner.y + 1, 0, size_of(buffer).y - 1))};
}

/// Where a pixel stands in the low-discrepancy sequences in this frame.
FORMULA Uint noise_index(const Noise& noise, const Ivec2& pixel) {
    return load(noise.hilbert, hilbert_texel(pixel)) + noise.first_index;
}

/// Reads the texels around `pixel + shift`. Lanes mostly have the same shift, and then those lie in a row.
class ShiftedPixel {
public:
    FORMULA ShiftedPixel(const Pixel& pixel, const Ivec2& shift)
        : pixel_(pixel),
          shift_(shift),
          first_shift_(lane(shift.x, 0), lane(shift.y, 0)),
          in_a_row_(all(shift.x == first_shift_.x && shift.y == first_shift_.y)) {}

    template <class Texel>
    FORMULA ValueOf<Texel> load(const Bound<Texel, Access::kRead>& buffer, Int2 offset = {}) const {
        if (in_a_row_) return load_near(buffer, pixel_, first_shift_ + offset);
        return load_held(buffer, pixel_ + shift_ + Ivec2(offset));
    }

private:
    Pixel pixel_;
    Ivec2 shift_;
    Int2 first_shift_;
    bool in_a_row_;
};

END_FORMULAS

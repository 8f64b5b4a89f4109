#include "scenes/pack/filters.h"

#include <algorithm>

namespace twinlight {
namespace {

constexpr uint kHighBits = 0x80808080u;

// Four bytes at a time, each modulo 256.
uint add_bytes(uint a, uint b) { return ((a & ~kHighBits) + (b & ~kHighBits)) ^ ((a ^ b) & kHighBits); }
uint subtract_bytes(uint a, uint b) { return ((a | kHighBits) - (b & ~kHighBits)) ^ ((a ^ ~b) & kHighBits); }

/// Green in the places of red and blue, which mostly change as it does.
uint green_of(uint texel) { return (texel >> 8 & 0xffu) * 0x10001u; }

/// The median edge detector of LOCO-I (Weinberger et al. 2000), on each channel.
uint predict(std::span<const uint> texels, std::size_t index, uint width) {
    if (index == 0) return 0;
    if (index <= width) return texels[index - 1];
    uint prediction = 0;
    for (uint shift = 0; shift < 32; shift += 8) {
        const auto back = [&](std::size_t steps) { return static_cast<int>(texels[index - steps] >> shift & 0xffu); };
        const int left = back(1);
        const int above = back(width);
        const int plane = left + above - back(std::size_t{width} + 1);
        prediction |= static_cast<uint>(std::clamp(plane, std::min(left, above), std::max(left, above))) << shift;
    }
    return prediction;
}

}  // namespace

void split_planes(std::span<const std::byte> elements, std::size_t stride, bool differences, std::byte* planes) {
    for (std::size_t plane = 0; plane < stride; ++plane) {
        uint previous = 0;
        for (std::size_t i = plane; i < elements.size(); i += stride) {
            const auto value = std::to_integer<uint>(elements[i]);
            *planes++ = static_cast<std::byte>((value - previous) & 0xffu);
            if (differences) previous = value;
        }
    }
}

void join_planes(const std::byte* planes, std::size_t stride, bool differences, std::span<std::byte> elements) {
    for (std::size_t plane = 0; plane < stride; ++plane) {
        uint previous = 0;
        for (std::size_t i = plane; i < elements.size(); i += stride) {
            const uint value = (std::to_integer<uint>(*planes++) + previous) & 0xffu;
            elements[i] = static_cast<std::byte>(value);
            if (differences) previous = value;
        }
    }
}

void subtract_predictions(std::span<uint> texels, uint width) {
    for (std::size_t i = texels.size(); i-- > 0;) {
        const uint residual = subtract_bytes(texels[i], predict(texels, i, width));
        texels[i] = subtract_bytes(residual, green_of(residual));
    }
}

void add_predictions(std::span<uint> texels, uint width) {
    for (std::size_t i = 0; i < texels.size(); ++i)
        texels[i] = add_bytes(add_bytes(texels[i], green_of(texels[i])), predict(texels, i, width));
}

}  // namespace twinlight

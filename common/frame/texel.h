// Reads stored texels on the host, whatever their format.
#pragma once

#include <vector>

#include "common/layout/buffer.h"

namespace twinlight {

/// The stored bits of one channel. The channels of a record are its 32-bit words.
uint channel_bits(const Format& format, const std::byte* texel, uint channel);

/// What those bits mean: a float, a fraction of 1, or a whole number.
double channel_value(const Format& format, const std::byte* texel, uint channel);

/// A buffer's contents on the host: rows from the top, without padding.
struct Texels {
    const Format* format = nullptr;
    uint width = 0;
    uint height = 0;
    std::vector<std::byte> bytes;

    std::size_t count() const { return std::size_t{width} * height; }
    const std::byte* texel(std::size_t index) const { return &bytes[index * format->texel_bytes]; }
    const std::byte* texel(Uint2 place) const { return texel(std::size_t{place.y} * width + place.x); }
    double value(Uint2 place, uint channel) const { return channel_value(*format, texel(place), channel); }
};

}  // namespace twinlight

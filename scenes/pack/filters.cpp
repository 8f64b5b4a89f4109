#include "scenes/pack/filters.h"

#include <emmintrin.h>

#include <algorithm>

namespace twinlight {
namespace {

std::byte byte_of(uint value) { return static_cast<std::byte>(value & 0xffu); }
uint value_of(std::byte byte) { return std::to_integer<uint>(byte); }

/// Calls `visit(place among the elements, place among the planes, byte before)` for each byte, in blocks that fit the
/// cache. It returns the element's byte.
void for_each_byte(std::size_t size, std::size_t stride, const auto& visit) {
    constexpr std::size_t kBlock = 512;
    const std::size_t count = size / stride;
    for (std::size_t first = 0; first < count; first += kBlock) {
        const std::size_t end = std::min(first + kBlock, count);
        for (std::size_t plane = 0; plane < stride; ++plane) {
            uint previous = 0;
            for (std::size_t i = first; i < end; ++i) previous = visit(i * stride + plane, plane * count + i, previous);
        }
    }
}

/// A texel's four bytes, in the low lanes.
using Channels = __m128i;

Channels channels_of(uint texel) { return _mm_cvtsi32_si128(static_cast<int>(texel)); }
uint texel_of(Channels channels) { return static_cast<uint>(_mm_cvtsi128_si32(channels)); }

/// The median edge detector of LOCO-I (Weinberger et al. 2000): left + above - corner, held between left and above.
Channels predict(Channels left, Channels above, Channels corner) {
    const Channels low = _mm_min_epu8(left, above);
    const Channels high = _mm_max_epu8(left, above);
    return _mm_sub_epi8(_mm_add_epi8(left, above), _mm_min_epu8(_mm_max_epu8(corner, low), high));
}

/// Calls `visit(i, prediction)` for each texel in order; it returns that texel, and has stored it in `texels` by then.
void for_each_prediction(std::span<const uint> texels, uint width, const auto& visit) {
    const std::size_t first_row = std::min(std::size_t{width} + 1, texels.size());
    Channels left = channels_of(0);
    for (std::size_t i = 0; i < first_row; ++i) left = visit(i, left);
    for (std::size_t i = first_row; i < texels.size(); ++i)
        left = visit(i, predict(left, channels_of(texels[i - width]), channels_of(texels[i - width - 1])));
}

/// It does in pictures, where red and blue are then best stored less green; it does not in normal maps.
bool red_changes_like_green(std::span<const uint> texels) {
    constexpr std::size_t kSampleStep = 61;
    std::int64_t gain = 0;
    for (std::size_t i = 1; i < texels.size(); i += kSampleStep) {
        const auto change = [&](uint shift) {
            return static_cast<int>(texels[i] >> shift & 0xffu) - static_cast<int>(texels[i - 1] >> shift & 0xffu);
        };
        gain += std::abs(change(0)) - std::abs(change(0) - change(8));
    }
    return gain > 0;
}

}  // namespace

void split_planes(std::span<const std::byte> elements, std::size_t stride, std::byte* planes) {
    for_each_byte(elements.size(), stride, [=](std::size_t element, std::size_t plane, uint previous) {
        planes[plane] = byte_of(value_of(elements[element]) - previous);
        return value_of(elements[element]);
    });
}

void join_planes(const std::byte* planes, std::size_t stride, std::span<std::byte> elements) {
    for_each_byte(elements.size(), stride, [=](std::size_t element, std::size_t plane, uint previous) {
        return value_of(elements[element] = byte_of(value_of(planes[plane]) + previous));
    });
}

void split_texels(std::span<const uint> texels, uint width, std::byte* planes) {
    const std::size_t count = texels.size();
    const bool like_green = red_changes_like_green(texels);
    planes[4 * count] = byte_of(like_green ? 1 : 0);
    for_each_prediction(texels, width, [=](std::size_t i, Channels prediction) {
        const Channels texel = channels_of(texels[i]);
        const uint residual = texel_of(_mm_sub_epi8(texel, prediction));
        const uint shared = like_green ? residual >> 8 : 0;
        planes[i] = byte_of(residual - shared);
        planes[count + i] = byte_of(residual >> 8);
        planes[2 * count + i] = byte_of((residual >> 16) - shared);
        planes[3 * count + i] = byte_of(residual >> 24);
        return texel;
    });
}

void join_texels(const std::byte* planes, uint width, std::span<uint> texels) {
    const std::size_t count = texels.size();
    const uint green_places = value_of(planes[4 * count]) != 0 ? 0x10101u : 0x100u;
    for_each_prediction(texels, width, [=](std::size_t i, Channels prediction) {
        const uint others =
            value_of(planes[i]) | value_of(planes[2 * count + i]) << 16 | value_of(planes[3 * count + i]) << 24;
        const Channels residual =
            _mm_add_epi8(channels_of(others), channels_of(value_of(planes[count + i]) * green_places));
        const Channels texel = _mm_add_epi8(residual, prediction);
        texels[i] = texel_of(texel);
        return texel;
    });
}

}  // namespace twinlight

// Loads and stores for the reference's passes, named as in gpu/shaders/lib/buffers.glsl.
//
// Lanes that a pass has masked off may hold any index, so every index is held inside its buffer, which is padded.
#pragma once

#include "common/layout/buffer.h"
#include "common/math/packing.h"
#include "reference/lib/words.h"

BEGIN_FORMULAS

/// Adjacent pixels of one row, a lane each. Lanes past the end of the row repeat its last pixel.
struct Pixel : Ivec2 {
    uint column = 0;
    uint row = 0;
    uint count = 0;

    FORMULA Pixel(uint first_column, uint row_, uint row_width)
        : Ivec2(min(lane_index() + static_cast<int>(first_column), static_cast<int>(row_width) - 1),
                static_cast<int>(row_)),
          column(first_column),
          row(row_),
          count(min(row_width - first_column, uint{kLanes})) {}
};

template <class Texel>
struct Codec;

#define TWINLIGHT_CODEC(Texel, word_count, channels, channel, ValueType, from_bits, to_bits)             \
    template <>                                                                                          \
    struct Codec<Texel> {                                                                                \
        using Value = ValueType;                                                                         \
        static constexpr int kWords = word_count;                                                        \
        FORMULA static Value decode(const Words<kWords>& words) { return from_bits(from_words(words)); } \
        FORMULA static Words<kWords> encode(const Value& value) { return to_words(to_bits(value)); }     \
    };
TEXEL_FORMATS(TWINLIGHT_CODEC)
#undef TWINLIGHT_CODEC

template <class Texel>
using ValueOf = typename Codec<Texel>::Value;

template <class Texel>
constexpr int kWordsOf = sizeof(Texel) / sizeof(uint);

template <class Texel>
concept Record = kFormat<Texel>
.channel == Channel::kRecord;

FORMULA Ivec2 size_of(const BufferRef& buffer) {
    return {static_cast<int>(buffer.width), static_cast<int>(buffer.height)};
}
FORMULA Uint index_of(const BufferRef& buffer, const Ivec2& texel) {
    return Uint(texel.y) * buffer.width + Uint(texel.x);
}
FORMULA Uint held_inside(const BufferRef& buffer, Uint index) { return min(index, static_cast<uint>(buffer.count())); }

/// A texel's words, undecoded.
template <class Texel, Access kAccess>
FORMULA auto load_bits(const Bound<Texel, kAccess>& buffer, Uint index) {
    return from_words(gather_words<kWordsOf<Texel>, kWordsOf<Texel>>(buffer.data()->words, held_inside(buffer, index)));
}

template <class Texel, Access kAccess>
FORMULA ValueOf<Texel> load(const Bound<Texel, kAccess>& buffer, Uint index) {
    return Codec<Texel>::decode(to_words(load_bits(buffer, index)));
}

template <class Texel, Access kAccess>
FORMULA ValueOf<Texel> load(const Bound<Texel, kAccess>& buffer, const Ivec2& texel) {
    return load(buffer, index_of(buffer, texel));
}

/// The texel at `pixel + offset`, held inside the buffer. Away from the borders this is one contiguous load.
template <class Texel, Access kAccess>
FORMULA ValueOf<Texel> load_near(const Bound<Texel, kAccess>& buffer, const Pixel& pixel, Int2 offset) {
    const uint column = pixel.column + static_cast<uint>(offset.x);
    const uint row = pixel.row + static_cast<uint>(offset.y);
    if (pixel.count == kLanes && column < buffer.width && column + kLanes <= buffer.width && row < buffer.height)
        [[likely]] {
        return Codec<Texel>::decode(
            load_words<kWordsOf<Texel>>(buffer.data()[std::size_t{row} * buffer.width + column].words));
    }
    return load(buffer, clamp(pixel + Ivec2(offset), Ivec2(0), size_of(buffer) - 1));
}

template <class Texel, Access kAccess>
FORMULA ValueOf<Texel> load(const Bound<Texel, kAccess>& buffer, const Pixel& pixel) {
    return load_near(buffer, pixel, Int2(0));
}

template <class Texel, Access kAccess>
requires(kAccess != Access::kRead) FORMULA
    void store(const Bound<Texel, kAccess>& buffer, const Pixel& pixel, const ValueOf<Texel>& value) {
    if (pixel.row >= buffer.height || pixel.column + pixel.count > buffer.width) [[unlikely]]
        return;
    uint* const first = buffer.data()[std::size_t{pixel.row} * buffer.width + pixel.column].words;
    const auto words = Codec<Texel>::encode(value);
    if (pixel.count == kLanes) [[likely]] {
        store_words<kWordsOf<Texel>>(first, words);
    } else {
        uint staged[kLanes * kWordsOf<Texel>];
        store_words<kWordsOf<Texel>>(staged, words);
        std::memcpy(first, staged, pixel.count * sizeof(Texel));
    }
}

/// One record or raw texel, the same for all lanes.
template <class Texel, Access kAccess>
FORMULA auto& element(const Bound<Texel, kAccess>& buffer, uint index) {
    return buffer.data()[min(index, static_cast<uint>(buffer.count()))];
}

/// Word group `group` (16 bytes) of a different record in each lane.
template <Record Item, Access kAccess>
FORMULA Uvec4 gather_group(const Bound<Item, kAccess>& buffer, Uint index, std::size_t group) {
    const auto* const words = reinterpret_cast<const uint*>(buffer.data());
    return from_words(gather_words<4, kWordsOf<Item>>(words + 4 * group, held_inside(buffer, index)));
}

/// One member of a different record in each lane.
template <Record Item, Access kAccess, class Member>
FORMULA auto gather(const Bound<Item, kAccess>& buffer, Uint index, Member Item::*member) {
    constexpr int kCount = kWordsOf<Member> == 3 ? 4 : kWordsOf<Member>;
    const auto* const words = reinterpret_cast<const uint*>(&(buffer.data()->*member));
    const auto bits = from_words(gather_words<kCount, kWordsOf<Item>>(words, held_inside(buffer, index)));
    if constexpr (std::is_same_v<Member, float>) {
        return as_real(bits);
    } else if constexpr (std::is_same_v<Member, Float2>) {
        return unpack_float2(bits);
    } else if constexpr (std::is_same_v<Member, Float3>) {
        return xyz(unpack_float4(bits));
    } else if constexpr (std::is_same_v<Member, Float4>) {
        return unpack_float4(bits);
    } else {
        return bits;
    }
}

END_FORMULAS

// How a pass names its buffers. For a texel format or record X there are three field types: ReadX, WriteX (the pass
// defines every byte) and UpdateX (it reads and writes, or writes a part). All three are an address and a size.
#pragma once

#include "common/layout/formats.h"
#include "common/math/language.h"

#ifndef __cplusplus
#include "lib/buffers.glsl"
#else

#include <array>
#include <bit>
#include <cstddef>

#include "common/math/plain.h"

namespace twinlight {

enum class Access { kRead, kWrite, kUpdate };
enum class Channel { kFloat32, kUint32, kFloat16, kUnorm16, kUint16, kUnorm8, kRecord };

/// Buffers are numbered from 1; 0 is "no buffer", which passes see as a width of 0.
using BufferId = uint;

struct StructType;

/// The fields of a struct in common/layout. The build generates these from the headers; see fields.h.
template <class T>
const StructType& struct_type();

struct Format {
    const char* name;
    uint texel_bytes;
    uint channels;
    Channel channel;
    const StructType& (*record)() = nullptr;  ///< Set when `channel` is kRecord.
};

template <class Texel>
inline constexpr Format kFormat{};

/// In a plan the first address word is a BufferId. A backend replaces both with where it keeps the bytes.
struct BufferRef {
    std::array<uint, 2> address{};
    uint width = 0;
    uint height = 0;

    BufferId id() const { return address[0]; }
    FORMULA std::size_t count() const { return std::size_t{width} * height; }
};

/// The planner's handle to a buffer.
template <class Texel>
struct Buffer : BufferRef {};

template <class Texel, Access kAccess>
struct Bound : BufferRef {
    Bound() = default;
    Bound(const Buffer<Texel>& buffer) : BufferRef(buffer) {}

    /// For the reference's passes only.
    FORMULA auto* data() const {
        return std::bit_cast<std::conditional_t<kAccess == Access::kRead, const Texel, Texel>*>(address);
    }
};

#define TWINLIGHT_BOUND_TYPES(Texel)                   \
    using Read##Texel = Bound<Texel, Access::kRead>;   \
    using Write##Texel = Bound<Texel, Access::kWrite>; \
    using Update##Texel = Bound<Texel, Access::kUpdate>;

#define TWINLIGHT_TEXEL_FORMAT(Texel, word_count, channels, channel, Value, decode, encode)    \
    struct Texel {                                                                             \
        uint words[word_count];                                                                \
    };                                                                                         \
    template <>                                                                                \
    inline constexpr Format kFormat<Texel>{#Texel, sizeof(Texel), channels, Channel::channel}; \
    TWINLIGHT_BOUND_TYPES(Texel)

TEXEL_FORMATS(TWINLIGHT_TEXEL_FORMAT)

/// The largest record, and the padding that backends keep after every buffer.
constexpr uint kLargestRecordBytes = 512;

/// Lets buffers hold a struct. Its size is a multiple of 16 bytes, so that both backends load it in wide words.
#define RECORD_BUFFER(Record)                                                                              \
    static_assert(sizeof(Record) % 16 == 0 && sizeof(Record) <= kLargestRecordBytes);                      \
    template <>                                                                                            \
    inline constexpr Format kFormat<Record>{#Record, sizeof(Record), sizeof(Record) / 4, Channel::kRecord, \
                                            &struct_type<Record>};                                         \
    TWINLIGHT_BOUND_TYPES(Record)

}  // namespace twinlight

#endif

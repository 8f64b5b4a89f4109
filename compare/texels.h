// A buffer's contents on the host, and the raw files that hold them.
#pragma once

#include <filesystem>
#include <optional>

#include "common/frame/backend.h"
#include "common/frame/texel.h"
#include "scenes/files.h"

namespace twinlight {

/// The format with that many channels of one kind, which must not be kRecord.
const Format& plain_format(Channel channel, uint channels);

bool holds_floats(const Format& format);

Texels make_texels(const Format& format, Uint2 size, std::span<const std::byte> bytes);

/// From rows of float, Float2, Float3 or Float4.
template <class T>
Texels float_texels(const std::vector<T>& values, Uint2 size) {
    return make_texels(plain_format(Channel::kFloat32, sizeof(T) / sizeof(float)), size,
                       std::as_bytes(std::span(values)));
}

Texels read_texels(Backend& backend, const FramePlan& plan, BufferId buffer);

/// What each 32-bit word of a record is called and holds; for other formats, each channel.
struct ChannelInfo {
    std::string name;
    Field::Kind kind = Field::Kind::kUint;
};
std::vector<ChannelInfo> channels_of(const Format& format);

/// One channel as a number, with a record's floats read as floats.
double channel_number(const Format& format, const ChannelInfo& info, const std::byte* texel, uint channel);

/// The values of a texel and their bits. Of a record, only the words that differ from `other`'s, if that is given.
std::string describe_texel(const Format& format, const std::byte* texel, const std::byte* other = nullptr);

struct Mismatch {
    std::size_t count = 0;  ///< Of texels.
    Uint2 first;
};

/// Compares bytes. The two must have the same format and size.
Mismatch find_mismatch(const Format& format, uint width, std::span<const std::byte> a, std::span<const std::byte> b);

/// The index of the first texel that holds a NaN or an infinity.
std::optional<std::size_t> find_non_finite(const Format& format, std::span<const std::byte> bytes);

/// A raw file is the line "twinlight-raw 1 FORMAT WIDTH HEIGHT [STAMP]" and then the buffer's bytes.
constexpr std::string_view kRawMagic = "twinlight-raw 1 ";
void write_raw(const std::filesystem::path& path, const Texels& texels, std::string_view stamp = "");
Texels read_raw(const std::filesystem::path& path, std::string* stamp = nullptr);
/// Empty unless the file is whole and has one.
std::string read_raw_stamp(const std::filesystem::path& path);

}  // namespace twinlight

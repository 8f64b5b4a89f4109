#include "compare/texels.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <bit>
#include <cstring>
#include <mutex>
#include <sstream>

#include "common/frame/texel.h"
#include "common/support/error.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

#define TWINLIGHT_FORMAT_ADDRESS(Texel, ...) &kFormat<Texel>,
constexpr std::array kTexelFormats = {TEXEL_FORMATS(TWINLIGHT_FORMAT_ADDRESS)};

const Format* find_format(std::string_view name) {
    for (const Format* format : kTexelFormats) {
        if (format->name == name) return format;
    }
    for (const PassType& type : pass_types()) {
        for (const Field& field : type.parameters().fields) {
            if (field.format != nullptr && field.format->name == name) return field.format;
        }
    }
    return nullptr;
}

/// Whether some word has every bit of `mask`. Written so that the compiler can vectorise it.
template <class Word>
std::optional<std::size_t> find_word(std::span<const std::byte> bytes, Word mask) {
    constexpr std::size_t kBlock = 64;
    const std::span words(reinterpret_cast<const Word*>(bytes.data()), bytes.size() / sizeof(Word));
    std::size_t start = 0;
    for (; start + kBlock <= words.size(); start += kBlock) {
        Word found = 0;
        for (std::size_t i = 0; i < kBlock; ++i) found |= (words[start + i] & mask) == mask ? 1 : 0;
        if (found != 0) break;
    }
    for (; start < words.size(); ++start) {
        if ((words[start] & mask) == mask) return start;
    }
    return std::nullopt;
}

}  // namespace

const Format& plain_format(Channel channel, uint channels) {
    for (const Format* format : kTexelFormats) {
        if (format->channel == channel && format->channels == channels) return *format;
    }
    static std::mutex mutex;
    static std::map<std::pair<Channel, uint>, Format> others;
    const uint bytes = channel == Channel::kUnorm8                                   ? 1
                       : channel == Channel::kFloat32 || channel == Channel::kUint32 ? 4
                                                                                     : 2;
    const std::scoped_lock lock(mutex);
    return others.try_emplace({channel, channels}, Format{"image", bytes * channels, channels, channel}).first->second;
}

bool holds_floats(const Format& format) {
    return format.channel == Channel::kFloat32 || format.channel == Channel::kFloat16;
}

Texels make_texels(const Format& format, Uint2 size, std::span<const std::byte> bytes) {
    if (bytes.size() != std::size_t{size.x} * size.y * format.texel_bytes)
        throw std::logic_error("texels must fill their size");
    return {&format, size.x, size.y, {bytes.begin(), bytes.end()}};
}

Texels read_texels(Backend& backend, const FramePlan& plan, BufferId buffer) {
    const BufferInfo& info = plan.buffers.at(buffer);
    if (info.format == nullptr) throw std::logic_error("the plan lacks a buffer that was asked for");
    return make_texels(*info.format, {info.width, info.height}, backend.read(buffer));
}

std::vector<ChannelInfo> channels_of(const Format& format) {
    std::vector<ChannelInfo> channels(format.channels);
    if (format.channel != Channel::kRecord) {
        const bool whole = format.channel == Channel::kUint32 || format.channel == Channel::kUint16;
        for (uint c = 0; c < channels.size(); ++c)
            channels[c] = {c < 4 ? std::string(1, "RGBA"[c]) : fmt::format("C{}", c),
                           whole ? Field::Kind::kUint : Field::Kind::kFloat};
        return channels;
    }
    for (const Field& field : format.record().fields) {
        for (uint i = 0; i < field.count; ++i) {
            channels.at(field.offset / sizeof(uint) + i) = {
                field.count == 1 ? field.name : fmt::format("{}[{}]", field.name, i), field.kind};
        }
    }
    return channels;
}

double channel_number(const Format& format, const ChannelInfo& info, const std::byte* texel, uint channel) {
    if (format.channel != Channel::kRecord || info.kind == Field::Kind::kUint)
        return channel_value(format, texel, channel);
    const uint bits = channel_bits(format, texel, channel);
    if (info.kind == Field::Kind::kInt) return std::bit_cast<int>(bits);
    return std::bit_cast<float>(bits);
}

std::string describe_texel(const Format& format, const std::byte* texel, const std::byte* other) {
    const auto channels = channels_of(format);
    const bool record = format.channel == Channel::kRecord;
    std::vector<std::string> values;
    std::vector<std::string> words;
    for (uint c = 0; c < format.channels; ++c) {
        const uint bits = channel_bits(format, texel, c);
        if (record && other != nullptr && bits == channel_bits(format, other, c)) continue;
        const double number = channel_number(format, channels[c], texel, c);
        values.push_back((record ? channels[c].name + '=' : "") + (channels[c].kind == Field::Kind::kFloat
                                                                       ? fmt::format("{}", static_cast<float>(number))
                                                                       : fmt::format("{}", number)));
        words.push_back(fmt::format("{:0{}x}", bits, 2 * format.texel_bytes / format.channels));
    }
    return fmt::format("{} [{}]", fmt::join(values, " "), fmt::join(words, " "));
}

Mismatch find_mismatch(const Format& format, uint width, std::span<const std::byte> a, std::span<const std::byte> b) {
    if (a.size() != b.size()) throw std::logic_error("buffers of different sizes cannot be compared");
    Mismatch mismatch;
    if (a.empty() || std::memcmp(a.data(), b.data(), a.size()) == 0) return mismatch;
    for (std::size_t index = 0; index < a.size() / format.texel_bytes; ++index) {
        const std::size_t offset = index * format.texel_bytes;
        if (std::memcmp(&a[offset], &b[offset], format.texel_bytes) != 0 && mismatch.count++ == 0)
            mismatch.first = {static_cast<uint>(index % width), static_cast<uint>(index / width)};
    }
    return mismatch;
}

std::optional<std::size_t> find_non_finite(const Format& format, std::span<const std::byte> bytes) {
    if (!holds_floats(format)) return std::nullopt;
    const auto word = format.channel == Channel::kFloat32 ? find_word<uint>(bytes, 0x7f800000u)
                                                          : find_word<std::uint16_t>(bytes, 0x7c00u);
    return word ? std::optional(*word / format.channels) : std::nullopt;
}

void write_raw(const std::filesystem::path& path, const Texels& texels, std::string_view stamp) {
    if (find_format(texels.format->name) == nullptr)
        throw InputError(fmt::format("{}: this picture cannot be stored raw; use .exr", path.string()));
    std::string contents = fmt::format("{}{} {} {}{}{}\n", kRawMagic, texels.format->name, texels.width, texels.height,
                                       stamp.empty() ? "" : " ", stamp);
    write_file(path, contents.append(reinterpret_cast<const char*>(texels.bytes.data()), texels.bytes.size()));
}

Texels read_raw(const std::filesystem::path& path, std::string* stamp) {
    const std::string contents = read_file(path);
    const std::size_t end = contents.find('\n');
    if (!contents.starts_with(kRawMagic) || end == std::string::npos)
        throw InputError(
            fmt::format("{}: does not start with the line '{}FORMAT WIDTH HEIGHT'", path.string(), kRawMagic));
    std::istringstream header(contents.substr(kRawMagic.size(), end - kRawMagic.size()));
    std::string name;
    Uint2 size;
    header >> name >> size.x >> size.y;
    const Format* const format = find_format(name);
    if (!header || format == nullptr)
        throw InputError(fmt::format("{}: its first line gives no known format and size", path.string()));
    const auto bytes = std::as_bytes(std::span(contents)).subspan(end + 1);
    if (bytes.size() % format->texel_bytes != 0 || bytes.size() / format->texel_bytes != std::size_t{size.x} * size.y) {
        throw InputError(fmt::format("{}: {} bytes follow its first line, which is not {} x {} of {}", path.string(),
                                     bytes.size(), size.x, size.y, name));
    }
    if (stamp != nullptr) header >> *stamp;
    return make_texels(*format, size, bytes);
}

std::string read_raw_stamp(const std::filesystem::path& path) try {
    std::string stamp;
    read_raw(path, &stamp);
    return stamp;
} catch (const InputError&) {
    return "";
}

}  // namespace twinlight

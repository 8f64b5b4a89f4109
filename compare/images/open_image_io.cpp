#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imagebuf.h>
#include <OpenImageIO/imagebufalgo.h>
#include <fmt/core.h>

#include <algorithm>
#include <cstring>

#include "common/frame/texel.h"
#include "common/support/error.h"
#include "compare/images.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;
using OIIO::TypeDesc;

constexpr const char* kStampAttribute = "ImageDescription";
constexpr std::string_view kStampPrefix = "twinlight ";
constexpr std::size_t kMostValuesRead = std::size_t{1} << 31;

/// How a channel is kept in an EXR, which has no 8-bit or 16-bit integers.
TypeDesc exact_type(const Format& format) {
    if (format.channel == Channel::kFloat16) return TypeDesc::HALF;
    const bool whole =
        format.channel == Channel::kUint32 || format.channel == Channel::kUint16 || format.channel == Channel::kRecord;
    return whole ? TypeDesc::UINT32 : TypeDesc::FLOAT;
}

OIIO::ImageBuf as_floats(const Texels& texels) {
    const Format& format = *texels.format;
    OIIO::ImageBuf image(OIIO::ImageSpec(static_cast<int>(texels.width), static_cast<int>(texels.height),
                                         static_cast<int>(format.channels), TypeDesc::FLOAT));
    auto* value = static_cast<float*>(image.localpixels());
    const auto channels = channels_of(format);
    for (std::size_t index = 0; index < texels.count(); ++index) {
        for (uint c = 0; c < format.channels; ++c)
            *value++ = static_cast<float>(channel_number(format, channels[c], texels.texel(index), c));
    }
    return image;
}

Texels texels_of(const OIIO::ImageBuf& image, Channel channel, const TypeDesc& type) {
    const OIIO::ImageSpec& spec = image.spec();
    Texels texels{&plain_format(channel, static_cast<uint>(spec.nchannels)), static_cast<uint>(spec.width),
                  static_cast<uint>(spec.height)};
    texels.bytes.resize(texels.count() * texels.format->texel_bytes);
    if (!image.get_pixels(image.roi(), type, texels.bytes.data())) throw InputError(image.geterror());
    return texels;
}

struct Encoded {
    OIIO::ImageSpec spec;
    std::vector<std::byte> pixels;
};

Encoded interleave(std::span<const Layer> layers) {
    const Texels& first = layers.front().texels;
    Encoded image{
        OIIO::ImageSpec(static_cast<int>(first.width), static_cast<int>(first.height), 0, exact_type(*first.format))};
    image.spec.channelnames.clear();
    std::vector<std::pair<const Texels*, uint>> sources;
    for (const auto& [name, texels, chosen] : layers) {
        if (texels.width != first.width || texels.height != first.height)
            throw std::logic_error("layers differ in size");
        const auto channels = channels_of(*texels.format);
        for (uint c = 0; c < (chosen.empty() ? channels.size() : chosen.size()); ++c) {
            image.spec.channelnames.push_back((name.empty() ? "" : name + '.') +
                                              (chosen.empty() ? channels[c].name : chosen[c]));
            image.spec.channelformats.push_back(exact_type(*texels.format));
            sources.emplace_back(&texels, c);
        }
    }
    image.spec.nchannels = static_cast<int>(sources.size());
    image.spec.alpha_channel = image.spec.channelindex("A");
    image.spec.attribute("compression", "zip:1");
    image.pixels.resize(image.spec.image_bytes(true));
    std::byte* next = image.pixels.data();
    for (std::size_t index = 0; index < first.count(); ++index) {
        for (std::size_t i = 0; i < sources.size(); ++i) {
            const auto [texels, c] = sources[i];
            const TypeDesc type = image.spec.channelformats[i];
            uint bits = channel_bits(*texels->format, texels->texel(index), c);
            if (type == TypeDesc::FLOAT && !holds_floats(*texels->format))
                bits = std::bit_cast<uint>(static_cast<float>(channel_value(*texels->format, texels->texel(index), c)));
            const std::size_t size = type == TypeDesc::HALF ? 2 : 4;
            next = std::copy_n(reinterpret_cast<const std::byte*>(&bits), size, next);
        }
    }
    return image;
}

/// Alpha is coverage, and a sky with none should still show, so it is left out.
Encoded display_colours(const Texels& texels) {
    const uint channels = texels.format->channels < 3 ? 1 : 3;
    Encoded image{OIIO::ImageSpec(static_cast<int>(texels.width), static_cast<int>(texels.height),
                                  static_cast<int>(channels), TypeDesc::UINT8)};
    image.spec.attribute("oiio:ColorSpace", "sRGB");
    image.pixels.reserve(texels.count() * channels);
    for (std::size_t index = 0; index < texels.count(); ++index) {
        for (uint c = 0; c < channels; ++c) {
            const double value = channel_value(*texels.format, texels.texel(index), c);
            image.pixels.push_back(static_cast<std::byte>(std::lround(255 * (value > 0 ? std::min(value, 1.0) : 0))));
        }
    }
    return image;
}

}  // namespace

bool has_image_library() { return true; }

bool is_display_image(const fs::path& path) {
    const std::string extension = extension_of(path);
    return extension == ".png" || extension == ".jpg" || extension == ".jpeg";
}

void check_image_name(const fs::path& path) {
    if (!is_display_image(path) && extension_of(path) != ".exr" && extension_of(path) != ".raw")
        throw InputError(fmt::format("{}: a picture's name must end in .exr, .png, .jpg or .raw", path.string()));
}

void write_image(const fs::path& path, std::span<const Layer> layers, std::string_view stamp) {
    check_image_name(path);
    if (extension_of(path) == ".raw") return write_raw(path, layers.front().texels, stamp);
    Encoded image = is_display_image(path) ? display_colours(layers.front().texels) : interleave(layers);
    if (extension_of(path).starts_with(".jp")) image.spec.attribute("compression", "jpeg:95");
    // On rendered pictures it is several times faster than the default, and no larger.
    if (extension_of(path) == ".png") image.spec.attribute("compression", "rle");
    if (!stamp.empty()) image.spec.attribute(kStampAttribute, std::string(kStampPrefix).append(stamp));
    // Left out, the date would be filled in with today's.
    image.spec.attribute("DateTime", "1970:01:01 00:00:00");

    // Encoding into memory leaves a full disk to write_file, which notices; not every encoder does.
    std::vector<unsigned char> contents;
    OIIO::Filesystem::IOVecOutput memory(contents);
    const auto file = OIIO::ImageOutput::create("picture" + extension_of(path));
    if (!file || !file->set_ioproxy(&memory) || !file->open(path.string(), image.spec) ||
        !file->write_image(TypeDesc::UNKNOWN, image.pixels.data()) || !file->close()) {
        throw InputError(fmt::format("cannot write {}: {}", path.string(), file ? file->geterror() : OIIO::geterror()));
    }
    write_file(path, {reinterpret_cast<const char*>(contents.data()), contents.size()});
}

std::string read_stamp(const fs::path& path) {
    if (!fs::is_regular_file(path)) return "";
    if (extension_of(path) == ".raw") return read_raw_stamp(path);
    const auto file = OIIO::ImageInput::open(path.string());
    OIIO::geterror();
    const std::string text = file ? file->spec().get_string_attribute(kStampAttribute) : "";
    return text.starts_with(kStampPrefix) ? text.substr(kStampPrefix.size()) : "";
}

Texels read_image(const fs::path& path) {
    if (extension_of(path) == ".raw") return read_raw(path);
    const auto fail = [&](const std::string& cause) {
        return InputError(fmt::format("cannot read {}: {}", path.string(), cause));
    };
    if (!fs::is_regular_file(path)) throw fail("there is no such file");
    OIIO::ImageSpec stored_values;
    stored_values.attribute("oiio:UnassociatedAlpha", 1);
    const auto file = OIIO::ImageInput::open(path.string(), &stored_values);
    if (!file) throw fail(OIIO::geterror());
    const OIIO::ImageSpec spec = file->spec();
    if (spec.deep || spec.depth != 1 ||
        spec.image_pixels() * static_cast<std::size_t>(spec.nchannels) > kMostValuesRead)
        throw fail("it is deep, a volume, or too large");
    if (file->seek_subimage(1, 0)) throw fail("it holds several pictures; split it with oiiotool");
    file->geterror();

    const std::array<std::pair<TypeDesc, Channel>, 4> kinds = {{{TypeDesc::HALF, Channel::kFloat16},
                                                                {TypeDesc::UINT32, Channel::kUint32},
                                                                {TypeDesc::UINT16, Channel::kUnorm16},
                                                                {TypeDesc::UINT8, Channel::kUnorm8}}};
    std::pair<TypeDesc, Channel> kind(TypeDesc::FLOAT, Channel::kFloat32);
    for (const auto& candidate : kinds) {
        if (spec.format == candidate.first && spec.channelformats.empty()) kind = candidate;
    }
    Texels texels{&plain_format(kind.second, static_cast<uint>(spec.nchannels)), static_cast<uint>(spec.width),
                  static_cast<uint>(spec.height)};
    texels.bytes.resize(texels.count() * texels.format->texel_bytes);
    for (int c = 0; c < spec.nchannels; c += spec.channelformats.empty() ? spec.nchannels : 1) {
        // Among floats, a channel of ids keeps its bits: scaling it to 0..1 would merge neighbours.
        const TypeDesc type = spec.channelformat(c) == TypeDesc::UINT32 ? TypeDesc::UINT32 : kind.first;
        if (!file->read_image(0, 0, c, spec.channelformats.empty() ? spec.nchannels : c + 1, type,
                              &texels.bytes[static_cast<std::size_t>(c) * type.size()], texels.format->texel_bytes))
            throw fail(file->geterror());
    }
    return texels;
}

Texels thumbnail(const Texels& picture, uint longest_side) {
    const uint longest = std::max({picture.width, picture.height, longest_side});
    const auto scaled = [&](uint side) { return static_cast<int>(std::max(side * longest_side / longest, 1u)); };
    const OIIO::ROI area(0, scaled(picture.width), 0, scaled(picture.height), 0, 1, 0,
                         static_cast<int>(picture.format->channels));
    return texels_of(OIIO::ImageBufAlgo::resize(as_floats(picture), "triangle", 0, area), Channel::kUnorm8,
                     TypeDesc::UINT8);
}

ImageComparison compare_images(const Texels& a, const Texels& b, float threshold) {
    const auto result = OIIO::ImageBufAlgo::compare(as_floats(a), as_floats(b), threshold, threshold);
    return {result.nfail, result.maxerror, result.rms_error};
}

std::size_t count_visible_differences(const Texels& a, const Texels& b) {
    OIIO::ImageBufAlgo::CompareResults result{};
    return static_cast<std::size_t>(OIIO::ImageBufAlgo::compare_Yee(as_floats(a), as_floats(b), result));
}

Texels difference_image(const Texels& a, const Texels& b) {
    return texels_of(OIIO::ImageBufAlgo::absdiff(as_floats(a), as_floats(b)), Channel::kFloat32, TypeDesc::FLOAT);
}

}  // namespace twinlight

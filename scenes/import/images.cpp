#include "scenes/import/images.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>
#include <webp/decode.h>

#include <algorithm>
#include <cmath>

#include "common/scene/validate.h"
#include "common/shading/color.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

bool is_webp(std::string_view file) {
    return file.size() > 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP";
}

/// Naming the decoder keeps a stranger's file away from the dozens of others that OpenImageIO would try.
std::string format_of(std::string_view file) {
    if (file.starts_with("\x89PNG")) return "png";
    if (file.starts_with("\xff\xd8\xff")) return "jpeg";
    if (is_webp(file)) return "webp";
    if (file.starts_with("#?")) return "hdr";
    if (file.starts_with("v/1\x01")) return "openexr";
    throw InputError("it is not a PNG, JPEG, WebP, Radiance HDR or OpenEXR image");
}

[[noreturn]] void fail(const std::string& cause) {
    throw InputError("it is damaged or cut short" + (cause.empty() ? "" : ": " + cause.substr(0, cause.find('\n'))));
}

class Decoder {
public:
    explicit Decoder(std::string_view file) : memory_(file.data(), file.size()) {
        const std::string format = format_of(file);
        input_ = OIIO::ImageInput::create(format);
        if (!input_ || !input_->set_ioproxy(&memory_))
            throw InputError("OpenImageIO cannot read " + format + " from memory");
        OIIO::ImageSpec options;
        options["oiio:UnassociatedAlpha"] = 1;
        input_->threads(1);
        if (!input_->open("image." + format, spec_, options)) fail(input_->geterror());
        if (spec_.width < 1 || spec_.height < 1 || spec_.depth != 1 || spec_.nchannels < 1 || spec_.deep)
            throw InputError("it is not a flat image with pixels");
        kImageSideLimit.check(static_cast<uint>(std::max(spec_.width, spec_.height)));
    }

    Uint2 size() const { return Uint2(Int2(spec_.width, spec_.height)); }
    bool is_float() const { return spec_.format.is_floating_point(); }

    /// Fills `texels`, each of which holds `channels` values, as far as the file has channels. Returns that number.
    template <class Texel>
    int read(std::vector<Texel>& texels, int channels, OIIO::TypeDesc type) {
        texels.resize(spec_.image_pixels());
        channels = std::min(channels, spec_.nchannels);
        const bool read = input_->read_image(0, 0, 0, channels, type, texels.data(), sizeof(Texel));
        // libjpeg only warns of missing data, and also of the harmless padding that some cameras write.
        const std::string complaint = input_->geterror();
        if (!read || (!complaint.empty() && complaint.find("extraneous bytes") == std::string::npos)) fail(complaint);
        return channels;
    }

private:
    OIIO::Filesystem::IOMemReader memory_;
    std::unique_ptr<OIIO::ImageInput> input_;
    OIIO::ImageSpec spec_;
};

const std::uint8_t* bytes_in(std::string_view file) { return reinterpret_cast<const std::uint8_t*>(file.data()); }

/// OpenImageIO 2.4 multiplies a WebP's colours by its alpha whatever it is asked, which loses them.
Image decode_webp(std::string_view file) {
    const Uint2 size = image_size(file);
    Image image{.width = size.x, .height = size.y, .texels = std::vector<uint>(std::size_t{size.x} * size.y)};
    if (WebPDecodeRGBAInto(bytes_in(file), file.size(), reinterpret_cast<std::uint8_t*>(image.texels.data()),
                           image.texels.size() * sizeof(uint), static_cast<int>(size.x * sizeof(uint))) == nullptr)
        fail("");
    return image;
}

}  // namespace

Uint2 image_size(std::string_view file) {
    if (!is_webp(file)) return Decoder(file).size();
    Int2 size;
    if (WebPGetInfo(bytes_in(file), file.size(), &size.x, &size.y) == 0) fail("");
    kImageSideLimit.check(static_cast<uint>(std::max(size.x, size.y)));
    return Uint2(size);
}

Image decode_texture(std::string_view file) {
    constexpr uint kOpaque = 0xff000000u;
    if (is_webp(file)) return decode_webp(file);
    Decoder decoder(file);
    Image image{.width = decoder.size().x, .height = decoder.size().y};
    const int channels = decoder.read(image.texels, 4, OIIO::TypeDesc::UINT8);
    for (uint& texel : image.texels) {
        if (channels <= 2) texel = (texel & 0xffu) * 0x10101u | (texel & 0xff00u) << 16;
        if (channels % 2 == 1) texel |= kOpaque;
    }
    return image;
}

Panorama decode_panorama(std::string_view file) {
    Decoder decoder(file);
    Panorama panorama{.width = decoder.size().x, .height = decoder.size().y};
    const bool grey = decoder.read(panorama.texels, 3, OIIO::TypeDesc::FLOAT) < 3;
    const bool srgb = !decoder.is_float();
    float brightest = 1;
    for (Float3& texel : panorama.texels) {
        if (grey) texel = Float3(texel.x);
        for_each_component(texel, [&](float& value) {
            if (srgb) value = linear_from_srgb(value);
            if (!(value > 0)) value = 0;
            if (std::isfinite(value)) brightest = max(brightest, value);
        });
    }
    const Float3 ceiling(min(brightest, static_cast<float>(kLargestValue)));
    for (Float3& texel : panorama.texels) texel = min(texel, ceiling);
    return panorama;
}

std::vector<float> decode_heights(std::string_view file) {
    std::vector<float> heights;
    Decoder(file).read(heights, 1, OIIO::TypeDesc::FLOAT);
    if (!std::ranges::all_of(heights, [](float height) { return kAnyValue.holds(height); }))
        throw InputError("it holds a height that is not finite");
    return heights;
}

}  // namespace twinlight

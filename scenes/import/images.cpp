#include "scenes/import/images.h"

#include <OpenImageIO/filesystem.h>
#include <OpenImageIO/imageio.h>

#include <algorithm>
#include <array>
#include <cmath>

#include "common/scene/validate.h"
#include "common/shading/color.h"
#include "common/support/error.h"
#include "scenes/import/textures.h"

namespace twinlight {
namespace {

/// In the order of ImageFormat. Naming the decoder keeps a file away from the dozens of others that would be tried.
constexpr std::array kDecoderNames = {"png", "jpeg", "webp", "hdr", "openexr"};

class Decoder {
public:
    explicit Decoder(std::string_view file) : memory_(file.data(), file.size()) {
        const std::string format = kDecoderNames.at(static_cast<std::size_t>(format_of(file)));
        input_ = OIIO::ImageInput::create(format);
        if (!input_ || !input_->set_ioproxy(&memory_))
            throw InputError("OpenImageIO cannot read " + format + " from memory");
        OIIO::ImageSpec options;
        options["oiio:UnassociatedAlpha"] = 1;
        input_->threads(1);
        if (!input_->open("image." + format, spec_, options)) fail_damaged(input_->geterror());
        if (spec_.width < 1 || spec_.height < 1 || spec_.depth != 1 || spec_.nchannels < 1 || spec_.deep)
            throw InputError("it is not a flat image with pixels");
        kImageSideLimit.check(static_cast<uint>(std::max(spec_.width, spec_.height)));
    }

    Uint2 size() const { return Uint2(Int2(spec_.width, spec_.height)); }
    bool is_float() const { return spec_.format.is_floating_point(); }

    /// Fills `texels`, each of which holds `channels` values, as far as the file has channels. Returns that number.
    template <class Texel>
    int read(std::vector<Texel>& texels, int channels) {
        texels.resize(spec_.image_pixels());
        channels = std::min(channels, spec_.nchannels);
        const bool read = input_->read_image(0, 0, 0, channels, OIIO::TypeDesc::FLOAT, texels.data(), sizeof(Texel));
        // libjpeg only warns of missing data, and also of the harmless padding that some cameras write.
        const std::string complaint = input_->geterror();
        if (!read || (!complaint.empty() && complaint.find("extraneous bytes") == std::string::npos))
            fail_damaged(complaint);
        return channels;
    }

private:
    OIIO::Filesystem::IOMemReader memory_;
    std::unique_ptr<OIIO::ImageInput> input_;
    OIIO::ImageSpec spec_;
};

}  // namespace

Uint2 image_size(std::string_view file) { return Decoder(file).size(); }

Panorama decode_panorama(std::string_view file) {
    Decoder decoder(file);
    Panorama panorama{.width = decoder.size().x, .height = decoder.size().y};
    const bool grey = decoder.read(panorama.texels, 3) < 3;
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
    Decoder(file).read(heights, 1);
    if (!std::ranges::all_of(heights, [](float height) { return kAnyValue.holds(height); }))
        throw InputError("it holds a height that is not finite");
    return heights;
}

}  // namespace twinlight

// Each format goes straight to its own library: a model's images come from strangers, and OpenImageIO would also parse
// their metadata.
#include "scenes/import/textures.h"

#include <fmt/core.h>
#include <spng.h>
#include <turbojpeg.h>
#include <webp/decode.h>

#include <algorithm>
#include <memory>
#include <span>

#include "common/scene/limits.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

const std::uint8_t* bytes_in(std::string_view file) { return reinterpret_cast<const std::uint8_t*>(file.data()); }

// Each of these returns the size, and decodes the file if `rgba` is not empty.

Uint2 read_png(std::string_view file, std::span<std::uint8_t> rgba) {
    const std::unique_ptr<spng_ctx, void (*)(spng_ctx*)> decoder(spng_ctx_new(0), spng_ctx_free);
    const auto check = [](int error) {
        if (error == SPNG_EMEM) throw std::bad_alloc();
        if (error != 0) fail_damaged(spng_strerror(error));
    };
    spng_ihdr header{};
    check(decoder ? spng_set_png_buffer(decoder.get(), file.data(), file.size()) : SPNG_EMEM);
    check(spng_get_ihdr(decoder.get(), &header));
    if (!rgba.empty())
        check(spng_decode_image(decoder.get(), rgba.data(), rgba.size(), SPNG_FMT_RGBA8, SPNG_DECODE_TRNS));
    return {header.width, header.height};
}

Uint2 read_jpeg(std::string_view file, std::span<std::uint8_t> rgba) {
    const std::unique_ptr<void, int (*)(tjhandle)> decoder(tjInitDecompress(), tjDestroy);
    if (!decoder) throw std::bad_alloc();
    // The library gives the first of its warnings. Padding and odd version numbers are harmless; missing data is not.
    const auto check = [&](int result) {
        if (result == 0) return;
        const std::string_view cause = tjGetErrorStr2(decoder.get());
        const bool harmless = cause.find("extraneous bytes") != std::string_view::npos ||
                              cause.find("JFIF revision") != std::string_view::npos;
        const bool ends = file.find("\xff\xd9", file.rfind("\xff\xda")) != std::string_view::npos;
        if (tjGetErrorCode(decoder.get()) != TJERR_WARNING || !harmless || !ends) fail_damaged(cause);
    };
    Int2 size;
    int subsampling = 0;
    int colors = 0;
    check(tjDecompressHeader3(decoder.get(), bytes_in(file), file.size(), &size.x, &size.y, &subsampling, &colors));
    if (colors == TJCS_CMYK || colors == TJCS_YCCK) throw InputError("it is a CMYK image; save it as RGB");
    if (!rgba.empty())
        check(tjDecompress2(decoder.get(), bytes_in(file), file.size(), rgba.data(), size.x, 0, size.y, TJPF_RGBA,
                            TJFLAG_LIMITSCANS));
    return Uint2(size);
}

Uint2 read_webp(std::string_view file, std::span<std::uint8_t> rgba) {
    Int2 size;
    if (WebPGetInfo(bytes_in(file), file.size(), &size.x, &size.y) == 0 ||
        (!rgba.empty() &&
         WebPDecodeRGBAInto(bytes_in(file), file.size(), rgba.data(), rgba.size(), 4 * size.x) == nullptr))
        fail_damaged("it is no still WebP image");
    return Uint2(size);
}

Uint2 read(std::string_view file, std::span<std::uint8_t> rgba) {
    switch (format_of(file)) {
    case ImageFormat::kPng: return read_png(file, rgba);
    case ImageFormat::kJpeg: return read_jpeg(file, rgba);
    case ImageFormat::kWebp: return read_webp(file, rgba);
    default: throw InputError("a texture must be a PNG, JPEG or WebP image");
    }
}

}  // namespace

ImageFormat format_of(std::string_view file) {
    if (file.starts_with("\x89PNG")) return ImageFormat::kPng;
    if (file.starts_with("\xff\xd8\xff")) return ImageFormat::kJpeg;
    if (file.size() > 12 && file.starts_with("RIFF") && file.substr(8, 4) == "WEBP") return ImageFormat::kWebp;
    if (file.starts_with("#?")) return ImageFormat::kRadiance;
    if (file.starts_with("v/1\x01")) return ImageFormat::kOpenExr;
    throw InputError("it is not a PNG, JPEG, WebP, Radiance HDR or OpenEXR image");
}

void fail_damaged(std::string_view cause) {
    throw InputError(
        fmt::format("it is damaged or cut short{}{}", cause.empty() ? "" : ": ", cause.substr(0, cause.find('\n'))));
}

Uint2 texture_size(std::string_view file) {
    const Uint2 size = read(file, {});
    if (size.x == 0 || size.y == 0) fail_damaged("it has no pixels");
    kImageSideLimit.check(std::max(size.x, size.y));
    return size;
}

Image decode_texture(std::string_view file) {
    const Uint2 size = texture_size(file);
    Image image{.width = size.x, .height = size.y, .texels = std::vector<uint>(std::size_t{size.x} * size.y)};
    read(file, {reinterpret_cast<std::uint8_t*>(image.texels.data()), image.texels.size() * sizeof(uint)});
    return image;
}

}  // namespace twinlight

// Image files, in the format that their extension names.
//
// The target twinlight_images implements this on OpenImageIO. twinlight_raw_images, for machines without it, knows
// only ".raw" (see texels.h).
#pragma once

#include "compare/texels.h"

namespace twinlight {

struct Layer {
    std::string name;  ///< Empty for the picture itself; the channels of the others are called "name.channel".
    Texels texels;
    std::vector<std::string> channels;  ///< Names for the first so many channels. Empty takes all, as R, G, B, A.
};

/// False in twinlight_raw_images.
bool has_image_library();

/// Throws InputError unless write_image knows the extension, so that a command can refuse before it starts work.
void check_image_name(const std::filesystem::path& path);

/// Whether that kind of file holds display colours (PNG, JPEG) and not linear values (EXR, raw).
bool is_display_image(const std::filesystem::path& path);

/// Whole or not at all, and the same bytes each time. An EXR holds every layer exactly, a raw file the first layer, and
/// PNG and JPEG the first layer's colour in 8 bits. `stamp` is one word that read_stamp gives back.
void write_image(const std::filesystem::path& path, std::span<const Layer> layers, std::string_view stamp = "");

inline void write_image(const std::filesystem::path& path, Texels texels, std::string_view stamp = "") {
    const Layer layer{.texels = std::move(texels)};
    write_image(path, std::span(&layer, 1), stamp);
}

/// Empty if the file is missing, unreadable or has no stamp.
std::string read_stamp(const std::filesystem::path& path);

/// Every channel, with the stored values. Channels of mixed types come as floats unless all are whole numbers.
Texels read_image(const std::filesystem::path& path);

/// Filtered down to at most `longest_side`, as 8-bit colour.
Texels thumbnail(const Texels& picture, uint longest_side);

/// OpenImageIO's measures of two pictures of one size and channel count.
struct ImageComparison {
    std::size_t over_threshold = 0;  ///< Pixels.
    double largest_error = 0;
    double rms_error = 0;
};
ImageComparison compare_images(const Texels& a, const Texels& b, float threshold);

/// The pixels that differ visibly by Yee's metric.
std::size_t count_visible_differences(const Texels& a, const Texels& b);

/// |a - b|, as floats.
Texels difference_image(const Texels& a, const Texels& b);

}  // namespace twinlight

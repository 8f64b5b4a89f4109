#include "common/support/error.h"
#include "compare/images.h"

namespace twinlight {
namespace {

[[noreturn]] void refuse(const std::string& what) {
    throw InputError(what + " needs twinlight; twinlight-replay has only .raw pictures, which `twinlight diff` reads");
}

}  // namespace

bool has_image_library() { return false; }

void check_image_name(const std::filesystem::path& path) {
    if (extension_of(path) != ".raw") refuse(path.string());
}

bool is_display_image(const std::filesystem::path& /*path*/) { return false; }

void write_image(const std::filesystem::path& path, std::span<const Layer> layers, std::string_view stamp) {
    check_image_name(path);
    write_raw(path, layers.front().texels, stamp);
}

std::string read_stamp(const std::filesystem::path& path) { return read_raw_stamp(path); }

Texels read_image(const std::filesystem::path& path) {
    check_image_name(path);
    return read_raw(path);
}

Texels thumbnail(const Texels& /*picture*/, uint /*longest_side*/) { refuse("resizing a picture"); }
ImageComparison compare_images(const Texels& /*a*/, const Texels& /*b*/, float /*threshold*/) {
    refuse("measuring pictures");
}
std::size_t count_visible_differences(const Texels& /*a*/, const Texels& /*b*/) { refuse("perceptual comparison"); }
Texels difference_image(const Texels& /*a*/, const Texels& /*b*/) { refuse("a difference picture"); }

}  // namespace twinlight

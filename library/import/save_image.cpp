#include "compare/images.h"
#include "twinlight/import.h"

namespace twinlight {

void save_image(const std::filesystem::path& path, Texels texels) {
    if (texels.format == nullptr || texels.bytes.empty() ||
        texels.bytes.size() != texels.count() * texels.format->texel_bytes) {
        throw InputError(path.string() + ": the image is empty, or its bytes do not match its size");
    }
    write_image(path, std::move(texels));
}

}  // namespace twinlight

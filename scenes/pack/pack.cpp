#include "scenes/pack/pack.h"

#include <fmt/core.h>

#include <array>
#include <cstring>

#include "common/scene/validate.h"
#include "common/support/error.h"
#include "common/support/hash.h"
#include "common/support/parallel.h"
#include "scenes/files.h"
#include "scenes/pack/serial.h"

namespace twinlight {
namespace {

/// The line ending shows when a transfer has treated the file as text.
constexpr std::array<char, 12> kSignature = {'T', 'W', 'I', 'N', 'L', 'I', 'G', 'H', 'T', '\r', '\n', '\0'};
constexpr uint kVersion = 1;

/// The serialised scene follows it.
struct Header {
    std::array<char, 12> signature = kSignature;
    uint version = kVersion;
    std::uint64_t checksum = 0;  ///< Of all that follows.
};

std::uint64_t checksum_of(std::string_view contents) { return hash_bytes(std::as_bytes(std::span(contents))); }

Scene unpack(std::string_view file) {
    Header header;
    if (file.size() < sizeof header || !file.starts_with(std::string_view(kSignature.data(), kSignature.size())))
        throw InputError("it is not a Twinlight pack; `twinlight pack` writes one");
    std::memcpy(&header, file.data(), sizeof header);
    if (header.version != kVersion)
        throw InputError(
            fmt::format("it is a version {} pack, and this program reads version {}", header.version, kVersion));
    const std::string_view contents = file.substr(sizeof header);
    if (header.checksum != checksum_of(contents)) throw InputError("it is damaged or cut short: its checksum is wrong");
    return deserialise(contents);
}

}  // namespace

void write_pack(const Scene& scene, uint max_texture_size, const std::filesystem::path& path) {
    validate(scene);
    Scene stored = scene;
    parallel_for(stored.images.size(), [&](std::size_t i) {
        auto& image = stored.images[i];
        while (std::max(image->width, image->height) > std::max(max_texture_size, 1u))
            image = std::make_shared<const Image>(halve(*image));
    });
    // A pack is the same wherever it was made.
    for (Volume& volume : stored.volumes) volume.file = std::filesystem::path(volume.file).filename().string();

    const std::string contents = serialise(stored, Compression::kZstandard);
    kFileLimit.check(sizeof(Header) + contents.size());
    const Header header{.checksum = checksum_of(contents)};
    write_file(path, std::string(reinterpret_cast<const char*>(&header), sizeof header) + contents);
}

Scene read_pack(const std::filesystem::path& path) {
    const ExactFloatingPoint exact;
    try {
        const std::string file = read_file(path);
        return naming(path, [&] { return unpack(file); });
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{}: there is not enough memory to load it", path.string()));
    }
}

}  // namespace twinlight

#include "scenes/pack/pack.h"

#include <fmt/core.h>
#include <zstd.h>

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
constexpr int kCompressionLevel = 9;

/// One Zstandard frame follows it.
struct Header {
    std::array<char, 12> signature = kSignature;
    uint version = kVersion;
    std::uint64_t checksum = 0;  ///< Of the frame.
};

std::uint64_t checksum_of(std::string_view frame) { return hash_bytes(std::as_bytes(std::span(frame))); }

std::size_t checked(std::size_t result) {
    if (ZSTD_isError(result) != 0) throw InputError(ZSTD_getErrorName(result));
    return result;
}

Scene unpack(std::string_view file) {
    Header header;
    if (file.size() < sizeof header || !file.starts_with(std::string_view(kSignature.data(), kSignature.size())))
        throw InputError("it is not a Twinlight pack; `twinlight pack` writes one");
    std::memcpy(&header, file.data(), sizeof header);
    if (header.version != kVersion)
        throw InputError(
            fmt::format("it is a version {} pack, and this program reads version {}", header.version, kVersion));
    const std::string_view frame = file.substr(sizeof header);
    if (header.checksum != checksum_of(frame)) throw InputError("it is damaged or cut short: its checksum is wrong");

    const std::uint64_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    kFileLimit.check(size);
    // Left untouched, so that a false size costs no memory.
    const auto bytes = std::make_unique_for_overwrite<char[]>(size);  // NOLINT(modernize-avoid-c-arrays)
    return deserialise({bytes.get(), checked(ZSTD_decompress(bytes.get(), size, frame.data(), frame.size()))});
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

    const std::string bytes = serialise(stored);
    kFileLimit.check(bytes.size());
    std::string file(sizeof(Header) + ZSTD_compressBound(bytes.size()), '\0');
    const std::span frame = std::span(file).subspan(sizeof(Header));
    const std::size_t size =
        checked(ZSTD_compress(frame.data(), frame.size(), bytes.data(), bytes.size(), kCompressionLevel));
    const Header header{.checksum = checksum_of({frame.data(), size})};
    std::memcpy(file.data(), &header, sizeof header);
    write_file(path, std::string_view(file).substr(0, sizeof header + size));
}

Scene read_pack(const std::filesystem::path& path) {
    const std::string file = read_file(path);
    try {
        return unpack(file);
    } catch (const InputError& error) {
        throw InputError(fmt::format("{}: {}", path.string(), error.what()));
    } catch (const std::bad_alloc&) {
        throw InputError(fmt::format("{}: there is not enough memory to load it", path.string()));
    }
}

}  // namespace twinlight

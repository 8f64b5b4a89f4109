#include "scenes/pack/compression.h"

#include <zstd.h>
#include <zstd_errors.h>

#include "common/support/error.h"

namespace twinlight {
namespace {

/// Filtered texels are mostly noise, on which slower levels gain nothing.
constexpr int kLevel = 1;

std::size_t checked(std::size_t result) {
    if (ZSTD_getErrorCode(result) == ZSTD_error_memory_allocation) throw std::bad_alloc();
    if (ZSTD_isError(result) != 0) throw InputError(std::string("it is damaged: ") + ZSTD_getErrorName(result));
    return result;
}

}  // namespace

std::string compress(std::string_view bytes) {
    const std::size_t room = ZSTD_compressBound(bytes.size());
    const auto frame = std::make_unique_for_overwrite<char[]>(room);
    return {frame.get(), checked(ZSTD_compress(frame.get(), room, bytes.data(), bytes.size(), kLevel))};
}

bool is_compressed(std::string_view bytes) { return bytes.starts_with("\x28\xb5\x2f\xfd"); }

std::size_t decompressed_size(std::string_view frame) {
    // A block takes four bytes at the least.
    constexpr std::size_t kBestRatio = ZSTD_BLOCKSIZE_MAX / 4;
    const std::size_t size = ZSTD_getFrameContentSize(frame.data(), frame.size());
    if (size / kBestRatio > frame.size()) throw InputError("it is damaged: a size in it is wrong");
    return size;
}

std::unique_ptr<char[]> decompress(std::string_view frame) {
    const std::size_t size = decompressed_size(frame);
    // Left untouched, so that a false size costs no memory.
    auto bytes = std::make_unique_for_overwrite<char[]>(size);
    checked(ZSTD_decompress(bytes.get(), size, frame.data(), frame.size()));
    return bytes;
}

}  // namespace twinlight

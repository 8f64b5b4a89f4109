// Zstandard frames.
#pragma once

#include <memory>
#include <string>
#include <string_view>

namespace twinlight {

std::string compress(std::string_view bytes);

bool is_compressed(std::string_view bytes);

/// What a frame says that it holds, which may be false.
std::size_t decompressed_size(std::string_view frame);

/// Throws InputError unless the frame holds just that many bytes.
std::unique_ptr<char[]> decompress(std::string_view frame);

}  // namespace twinlight

// Copying raw bytes.
#pragma once

#include <cstddef>
#include <cstring>
#include <span>

namespace twinlight {

/// GCC 12's std::ranges::copy takes a constant source a byte at a time.
inline void copy_bytes(std::span<const std::byte> bytes, void* destination) {
    if (!bytes.empty()) std::memcpy(destination, bytes.data(), bytes.size());
}

}  // namespace twinlight

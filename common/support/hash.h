// Content hashes for cache keys, goldens and checksums: XXH3, whose values are fixed across versions.
#pragma once

#include <cstddef>
#include <cstdint>
#include <span>
#include <type_traits>

namespace twinlight {

std::uint64_t hash_bytes(std::span<const std::byte> bytes, std::uint64_t seed = 0);

/// Chains the bytes of values that have no padding onto `seed`.
template <class... T>
std::uint64_t hash_values(std::uint64_t seed, const T&... values) {
    static_assert((std::is_trivially_copyable_v<T> && ...));
    ((seed = hash_bytes(std::as_bytes(std::span(&values, 1)), seed)), ...);
    return seed;
}

}  // namespace twinlight

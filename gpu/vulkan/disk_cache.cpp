#include "gpu/vulkan/disk_cache.h"

#include <fmt/core.h>
#include <unistd.h>

#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <sstream>

#include "common/support/hash.h"

namespace twinlight::vulkan {
namespace {

std::string checksum(std::string_view data) {
    return fmt::format("{:016x}", hash_bytes(std::as_bytes(std::span(data))));
}

/// Empty when the user has no home.
std::filesystem::path cache_file(const PhysicalDevice& device, std::string_view kind) {
    const char* const base = std::getenv("XDG_CACHE_HOME");
    const char* const home = std::getenv("HOME");
    if (base == nullptr && home == nullptr) return {};
    const std::string identity = fmt::format("{} {} {} {}", device.name(), device.properties.deviceID,
                                             device.properties.driverVersion, device.driver);
    return (base != nullptr ? std::filesystem::path(base) : std::filesystem::path(home) / ".cache") / "twinlight" /
           fmt::format("{}-{}", checksum(identity), kind);
}

}  // namespace

std::string read_cached(const PhysicalDevice& device, std::string_view kind) {
    std::ifstream file(cache_file(device, kind), std::ios::binary);
    std::string expected;
    std::getline(file, expected);
    std::string data = (std::ostringstream() << file.rdbuf()).str();
    return checksum(data) == expected ? data : "";
}

void write_cached(const PhysicalDevice& device, std::string_view kind, std::string_view data) noexcept {
    const std::filesystem::path path = cache_file(device, kind);
    if (path.empty()) return;
    const std::string partial = fmt::format("{}.{}", path.string(), getpid());
    std::error_code ignored;
    std::filesystem::create_directories(path.parent_path(), ignored);
    std::ofstream(partial, std::ios::binary) << checksum(data) << '\n' << data;
    std::filesystem::rename(partial, path, ignored);
}

}  // namespace twinlight::vulkan

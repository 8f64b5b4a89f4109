// What is worth remembering about a device and driver, in $XDG_CACHE_HOME/twinlight or ~/.cache/twinlight.
// The cache only saves time: a missing, damaged or unwritable one is not an error.
#pragma once

#include "gpu/vulkan/device.h"

namespace twinlight::vulkan {

/// Empty if there is nothing whole of that kind for this device and driver.
std::string read_cached(const PhysicalDevice& device, std::string_view kind);

void write_cached(const PhysicalDevice& device, std::string_view kind, std::string_view data) noexcept;

}  // namespace twinlight::vulkan

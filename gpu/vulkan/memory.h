// Vulkan buffers, each with its own allocation.
#pragma once

#include <cstddef>
#include <span>

#include "gpu/vulkan/device.h"

namespace twinlight::vulkan {

enum class Location { kDevice, kHost };

class Memory {
public:
    Memory() = default;
    /// `name` is for error messages and debuggers. Host memory stays mapped and is coherent.
    Memory(const Device& device, std::size_t size, Location location, const std::string& name);

    VkBuffer buffer() const { return buffer_.get(); }
    std::size_t size() const { return size_; }
    VkDeviceAddress address() const { return address_; }
    std::span<std::byte> mapped() const { return {mapped_, size_}; }

private:
    Owned<VkDeviceMemory> memory_;
    Owned<VkBuffer> buffer_;
    std::size_t size_ = 0;
    VkDeviceAddress address_ = 0;
    std::byte* mapped_ = nullptr;
};

}  // namespace twinlight::vulkan

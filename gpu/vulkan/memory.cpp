#include "gpu/vulkan/memory.h"

#include <fmt/core.h>

namespace twinlight::vulkan {

Memory::Memory(const Device& device, std::size_t size, Location location, const std::string& name) : size_(size) {
    const std::string action = fmt::format("allocate {:.1f} MB for {}", static_cast<double>(size) / 1e6, name);
    // A driver need not refuse a larger one, and lavapipe would address it with 32 bits.
    if (size > device.physical().largest_allocation) check(VK_ERROR_OUT_OF_DEVICE_MEMORY, action);
    const VkBufferCreateInfo info{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                  .size = size,
                                  .usage = VK_BUFFER_USAGE_TRANSFER_SRC_BIT | VK_BUFFER_USAGE_TRANSFER_DST_BIT |
                                           VK_BUFFER_USAGE_UNIFORM_BUFFER_BIT | VK_BUFFER_USAGE_STORAGE_BUFFER_BIT |
                                           VK_BUFFER_USAGE_INDIRECT_BUFFER_BIT |
                                           VK_BUFFER_USAGE_SHADER_DEVICE_ADDRESS_BIT};
    buffer_ = device.create(vkCreateBuffer, vkDestroyBuffer, info, action);

    VkMemoryRequirements needs{};
    vkGetBufferMemoryRequirements(device.handle(), buffer(), &needs);
    // A software driver's memory is the host's, so results are read where they lie.
    if (!device.physical().is_hardware()) location = Location::kHost;
    const VkMemoryPropertyFlags host = VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT;
    const VkMemoryAllocateFlagsInfo flags{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_FLAGS_INFO,
                                          .flags = VK_MEMORY_ALLOCATE_DEVICE_ADDRESS_BIT};
    const VkMemoryAllocateInfo allocation{
        .sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO,
        .pNext = &flags,
        .allocationSize = needs.size,
        .memoryTypeIndex = location == Location::kHost
                               ? device.memory_type(needs.memoryTypeBits, host, VK_MEMORY_PROPERTY_HOST_CACHED_BIT)
                               : device.memory_type(needs.memoryTypeBits, 0, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT)};
    memory_ = device.create(vkAllocateMemory, vkFreeMemory, allocation, action);
    check(vkBindBufferMemory(device.handle(), buffer(), memory_.get(), 0), action);

    const VkBufferDeviceAddressInfo query{.sType = VK_STRUCTURE_TYPE_BUFFER_DEVICE_ADDRESS_INFO, .buffer = buffer()};
    address_ = vkGetBufferDeviceAddress(device.handle(), &query);
    if (location == Location::kHost) {
        check(vkMapMemory(device.handle(), memory_.get(), 0, VK_WHOLE_SIZE, 0, reinterpret_cast<void**>(&mapped_)),
              action);
    }
    device.name_object(VK_OBJECT_TYPE_BUFFER, buffer(), name);
}

}  // namespace twinlight::vulkan

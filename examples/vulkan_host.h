// The least that a Vulkan program has: a device, command buffers for two frames, and images. It stands in for yours.
#pragma once

#include <twinlight/vulkan.h>

#include <array>
#include <atomic>
#include <functional>
#include <vector>

class VulkanHost {
public:
    static constexpr uint32_t kFramesInFlight = 2;

    /// An image, and mapped memory that it can be copied to.
    struct Picture {
        twinlight::HostImage target;
        VkBuffer buffer = VK_NULL_HANDLE;
        std::span<const std::byte> bytes;
    };

    explicit VulkanHost(bool validate);
    ~VulkanHost();
    VulkanHost(const VulkanHost&) = delete;
    VulkanHost& operator=(const VulkanHost&) = delete;

    const twinlight::HostDevice& device() const { return host_; }
    Picture make_picture(VkFormat format, uint32_t texel_bytes, VkExtent2D extent);

    /// Waits for frame `number - kFramesInFlight`, and starts its command buffer again.
    VkCommandBuffer begin_frame(uint64_t number);
    void submit_frame(uint64_t number);
    void wait_idle() const;

    /// Where a real program would sample the image, or blit it to its swapchain.
    static void download(VkCommandBuffer commands, const Picture& picture);

    int validation_errors() const { return validation_errors_; }

private:
    void create_instance(bool validate);
    void create_device();
    VkDeviceMemory allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags);

    twinlight::HostDevice host_;
    std::array<VkCommandBuffer, kFramesInFlight> commands_{};
    std::array<VkFence, kFramesInFlight> fences_{};
    std::vector<std::function<void()>> clean_up_;
    std::atomic<int> validation_errors_ = 0;
};

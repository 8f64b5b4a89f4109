// A host program's Vulkan device, command buffers and images. docs/embedding.md has the whole contract.
#pragma once

#include <vulkan/vulkan_core.h>

#include <cstdint>
#include <string>

namespace twinlight {

/// The first thing that Twinlight needs and the device lacks, or an empty string. The instance must be of Vulkan 1.2.
std::string missing_feature(VkPhysicalDevice device);

/// Turns on what the host must enable when it creates the device, and leaves the other members alone.
void require_features(VkPhysicalDeviceFeatures& features, VkPhysicalDeviceVulkan12Features& features12);

/// These must outlive whatever is given them.
struct HostDevice {
    VkInstance instance = VK_NULL_HANDLE;
    VkPhysicalDevice physical_device = VK_NULL_HANDLE;
    VkDevice device = VK_NULL_HANDLE;
    VkQueue queue = VK_NULL_HANDLE;  ///< The one that the host submits the recorded frames to. It must compute.
    std::uint32_t queue_family = 0;
};

/// A single-sampled 2D image with VK_IMAGE_USAGE_TRANSFER_DST_BIT. Its earlier contents are discarded, and the frame
/// lands in the top left of its first mip level.
struct HostImage {
    VkImage image = VK_NULL_HANDLE;  ///< Null if it is not wanted.
    VkFormat format = VK_FORMAT_UNDEFINED;
    VkExtent2D extent{};
    VkImageLayout final_layout = VK_IMAGE_LAYOUT_SHADER_READ_ONLY_OPTIMAL;
    std::uint32_t layer = 0;
};

struct HostFrame {
    VkCommandBuffer commands = VK_NULL_HANDLE;  ///< Recording, and outside any render pass.

    /// Counts the host's frames; the views of one frame share it. By passing n, the host says that the device has
    /// finished every frame up to n - frames_in_flight.
    std::uint64_t number = 0;

    HostImage linear;   ///< R16G16B16A16_SFLOAT: radiance times exposure, and coverage.
    HostImage display;  ///< R8G8B8A8_SRGB or _UNORM: tone-mapped sRGB, and coverage.
    HostImage depth;    ///< R32_SFLOAT: metres along the view's forward axis; 1e15 where there is no surface.
    HostImage motion;   ///< R16G16B16A16_SFLOAT. xy: pixels from here to where the surface was in the last frame.
};

}  // namespace twinlight

#include "vulkan_host.h"

#include <algorithm>
#include <cstdio>

namespace {

void check(VkResult result) {
    if (result != VK_SUCCESS) throw std::runtime_error("Vulkan error " + std::to_string(result));
}

}  // namespace

VulkanHost::VulkanHost(bool validate) {
    create_instance(validate);
    create_device();
    const VkCommandPoolCreateInfo pool_info{.sType = VK_STRUCTURE_TYPE_COMMAND_POOL_CREATE_INFO,
                                            .flags = VK_COMMAND_POOL_CREATE_RESET_COMMAND_BUFFER_BIT,
                                            .queueFamilyIndex = host_.queue_family};
    VkCommandPool pool = VK_NULL_HANDLE;
    check(vkCreateCommandPool(host_.device, &pool_info, nullptr, &pool));
    clean_up_.emplace_back([this, pool] { vkDestroyCommandPool(host_.device, pool, nullptr); });
    const VkCommandBufferAllocateInfo buffers{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_ALLOCATE_INFO,
                                              .commandPool = pool,
                                              .commandBufferCount = kFramesInFlight};
    check(vkAllocateCommandBuffers(host_.device, &buffers, commands_.data()));
    const VkFenceCreateInfo signalled{.sType = VK_STRUCTURE_TYPE_FENCE_CREATE_INFO,
                                      .flags = VK_FENCE_CREATE_SIGNALED_BIT};
    for (VkFence& fence : fences_) {
        check(vkCreateFence(host_.device, &signalled, nullptr, &fence));
        clean_up_.emplace_back([this, fence] { vkDestroyFence(host_.device, fence, nullptr); });
    }
}

VulkanHost::~VulkanHost() {
    for (; !clean_up_.empty(); clean_up_.pop_back()) clean_up_.back()();
}

void VulkanHost::create_instance(bool validate) {
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT hazards = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT, nullptr, 1, &hazards};
    const VkApplicationInfo application{.sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .apiVersion = VK_API_VERSION_1_2};
    VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO, .pApplicationInfo = &application};
    if (validate) info = {info.sType, &checks, 0, &application, 1, &layer, extensions.size(), extensions.data()};
    check(vkCreateInstance(&info, nullptr, &host_.instance));
    clean_up_.emplace_back([this] { vkDestroyInstance(host_.instance, nullptr); });
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity =
            VK_DEBUG_UTILS_MESSAGE_SEVERITY_WARNING_BIT_EXT | VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = [](auto /*severity*/, auto /*type*/, const auto* data, void* self) -> VkBool32 {
            std::fprintf(stderr, "%s\n", data->pMessage);
            ++static_cast<VulkanHost*>(self)->validation_errors_;
            return VK_FALSE;
        },
        .pUserData = this};
    const auto find = [this](const char* name) { return vkGetInstanceProcAddr(host_.instance, name); };
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(reinterpret_cast<PFN_vkCreateDebugUtilsMessengerEXT>(find("vkCreateDebugUtilsMessengerEXT"))(
        host_.instance, &listener, nullptr, &messenger));
    clean_up_.emplace_back([this, find, messenger] {
        reinterpret_cast<PFN_vkDestroyDebugUtilsMessengerEXT>(find("vkDestroyDebugUtilsMessengerEXT"))(
            host_.instance, messenger, nullptr);
    });
}

void VulkanHost::create_device() {
    std::vector<VkPhysicalDevice> devices(16);
    auto count = static_cast<uint32_t>(devices.size());
    check(vkEnumeratePhysicalDevices(host_.instance, &count, devices.data()));
    devices.resize(count);
    const auto usable =
        std::ranges::find_if(devices, [](VkPhysicalDevice one) { return twinlight::missing_feature(one).empty(); });
    if (usable == devices.end()) throw std::runtime_error("no device can run Twinlight");
    host_.physical_device = *usable;

    vkGetPhysicalDeviceQueueFamilyProperties(*usable, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(*usable, &count, families.data());
    while ((families.at(host_.queue_family).queueFlags & VK_QUEUE_COMPUTE_BIT) == 0) ++host_.queue_family;

    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    twinlight::require_features(features, features12);
    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{
        VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO, nullptr, 0, host_.queue_family, 1, &priority};
    VkDeviceCreateInfo info{VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO, &features12, 0, 1, &queue};
    info.pEnabledFeatures = &features;
    check(vkCreateDevice(*usable, &info, nullptr, &host_.device));
    clean_up_.emplace_back([this] { vkDestroyDevice(host_.device, nullptr); });
    vkGetDeviceQueue(host_.device, host_.queue_family, 0, &host_.queue);
}

VkDeviceMemory VulkanHost::allocate(const VkMemoryRequirements& needs, VkMemoryPropertyFlags flags) {
    VkPhysicalDeviceMemoryProperties types{};
    vkGetPhysicalDeviceMemoryProperties(host_.physical_device, &types);
    VkMemoryAllocateInfo info{.sType = VK_STRUCTURE_TYPE_MEMORY_ALLOCATE_INFO, .allocationSize = needs.size};
    for (uint32_t& type = info.memoryTypeIndex; type < types.memoryTypeCount; ++type) {
        if ((needs.memoryTypeBits >> type & 1) != 0 && (types.memoryTypes[type].propertyFlags & flags) == flags) break;
    }
    VkDeviceMemory memory = VK_NULL_HANDLE;
    check(vkAllocateMemory(host_.device, &info, nullptr, &memory));
    clean_up_.emplace_back([this, memory] { vkFreeMemory(host_.device, memory, nullptr); });
    return memory;
}

VulkanHost::Picture VulkanHost::make_picture(VkFormat format, uint32_t texel_bytes, VkExtent2D extent) {
    Picture picture{
        .target = {.format = format, .extent = extent, .final_layout = VK_IMAGE_LAYOUT_TRANSFER_SRC_OPTIMAL}};
    const VkImageCreateInfo image{.sType = VK_STRUCTURE_TYPE_IMAGE_CREATE_INFO,
                                  .imageType = VK_IMAGE_TYPE_2D,
                                  .format = format,
                                  .extent = {extent.width, extent.height, 1},
                                  .mipLevels = 1,
                                  .arrayLayers = 1,
                                  .samples = VK_SAMPLE_COUNT_1_BIT,
                                  .usage = VK_IMAGE_USAGE_TRANSFER_DST_BIT | VK_IMAGE_USAGE_TRANSFER_SRC_BIT};
    check(vkCreateImage(host_.device, &image, nullptr, &picture.target.image));
    VkMemoryRequirements needs{};
    vkGetImageMemoryRequirements(host_.device, picture.target.image, &needs);
    check(
        vkBindImageMemory(host_.device, picture.target.image, allocate(needs, VK_MEMORY_PROPERTY_DEVICE_LOCAL_BIT), 0));

    const VkBufferCreateInfo buffer{.sType = VK_STRUCTURE_TYPE_BUFFER_CREATE_INFO,
                                    .size = VkDeviceSize{texel_bytes} * extent.width * extent.height,
                                    .usage = VK_BUFFER_USAGE_TRANSFER_DST_BIT};
    check(vkCreateBuffer(host_.device, &buffer, nullptr, &picture.buffer));
    vkGetBufferMemoryRequirements(host_.device, picture.buffer, &needs);
    VkDeviceMemory memory = allocate(needs, VK_MEMORY_PROPERTY_HOST_VISIBLE_BIT | VK_MEMORY_PROPERTY_HOST_COHERENT_BIT);
    check(vkBindBufferMemory(host_.device, picture.buffer, memory, 0));
    void* mapped = nullptr;
    check(vkMapMemory(host_.device, memory, 0, VK_WHOLE_SIZE, 0, &mapped));
    picture.bytes = {static_cast<const std::byte*>(mapped), buffer.size};
    clean_up_.emplace_back([this, picture] {
        vkDestroyImage(host_.device, picture.target.image, nullptr);
        vkDestroyBuffer(host_.device, picture.buffer, nullptr);
    });
    return picture;
}

VkCommandBuffer VulkanHost::begin_frame(uint64_t number) {
    check(vkWaitForFences(host_.device, 1, &fences_.at(number % kFramesInFlight), VK_TRUE, UINT64_MAX));
    VkCommandBuffer commands = commands_.at(number % kFramesInFlight);
    const VkCommandBufferBeginInfo info{.sType = VK_STRUCTURE_TYPE_COMMAND_BUFFER_BEGIN_INFO};
    check(vkBeginCommandBuffer(commands, &info));
    return commands;
}

void VulkanHost::submit_frame(uint64_t number) {
    VkCommandBuffer commands = commands_.at(number % kFramesInFlight);
    VkFence fence = fences_.at(number % kFramesInFlight);
    check(vkEndCommandBuffer(commands));
    check(vkResetFences(host_.device, 1, &fence));
    const VkSubmitInfo info{
        .sType = VK_STRUCTURE_TYPE_SUBMIT_INFO, .commandBufferCount = 1, .pCommandBuffers = &commands};
    check(vkQueueSubmit(host_.queue, 1, &info, fence));
}

void VulkanHost::wait_idle() const { check(vkDeviceWaitIdle(host_.device)); }

void VulkanHost::download(VkCommandBuffer commands, const Picture& picture) {
    const twinlight::HostImage& source = picture.target;
    const VkBufferImageCopy copy{.imageSubresource = {VK_IMAGE_ASPECT_COLOR_BIT, 0, 0, 1},
                                 .imageExtent = {source.extent.width, source.extent.height, 1}};
    vkCmdCopyImageToBuffer(commands, source.image, source.final_layout, picture.buffer, 1, &copy);
    const VkMemoryBarrier written{VK_STRUCTURE_TYPE_MEMORY_BARRIER, nullptr, VK_ACCESS_TRANSFER_WRITE_BIT,
                                  VK_ACCESS_HOST_READ_BIT | VK_ACCESS_TRANSFER_WRITE_BIT};
    vkCmdPipelineBarrier(commands, VK_PIPELINE_STAGE_TRANSFER_BIT,
                         VK_PIPELINE_STAGE_HOST_BIT | VK_PIPELINE_STAGE_TRANSFER_BIT, 0, 1, &written, 0, nullptr, 0,
                         nullptr);
}

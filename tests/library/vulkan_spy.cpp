#include "tests/library/vulkan_spy.h"

#include <vulkan/vulkan_core.h>

#include <cstdlib>
#include <map>

namespace twinlight::test {

VulkanSpy& spy() {
    static const char* const kFault = std::getenv("TWINLIGHT_TEST_FAULT");
    static VulkanSpy state{.fault = kFault != nullptr ? kFault : ""};
    return state;
}

namespace {

std::map<VkDeviceMemory, std::size_t> sizes;
PFN_vkCmdBeginDebugUtilsLabelEXT begin_label = nullptr;
PFN_vkSetDebugUtilsObjectNameEXT name_object = nullptr;

bool fails(std::string_view kind) { return spy().fault == kind && spy().calls_before_fault-- <= 0; }

}  // namespace

// The linker fixes these names.
extern "C" {

decltype(vkAllocateMemory) __real_vkAllocateMemory;
VkResult __wrap_vkAllocateMemory(VkDevice device, const VkMemoryAllocateInfo* info,
                                 const VkAllocationCallbacks* allocator, VkDeviceMemory* memory) {
    if (fails("memory")) return VK_ERROR_OUT_OF_DEVICE_MEMORY;
    const VkResult result = __real_vkAllocateMemory(device, info, allocator, memory);
    ++spy().allocations;
    if (result == VK_SUCCESS) spy().live_bytes += sizes[*memory] = info->allocationSize;
    return result;
}

decltype(vkFreeMemory) __real_vkFreeMemory;
void __wrap_vkFreeMemory(VkDevice device, VkDeviceMemory memory, const VkAllocationCallbacks* allocator) {
    spy().live_bytes -= sizes.extract(memory).mapped();
    __real_vkFreeMemory(device, memory, allocator);
}

decltype(vkCreateComputePipelines) __real_vkCreateComputePipelines;
VkResult __wrap_vkCreateComputePipelines(VkDevice device, VkPipelineCache cache, uint32_t count,
                                         const VkComputePipelineCreateInfo* infos,
                                         const VkAllocationCallbacks* allocator, VkPipeline* pipelines) {
    ++spy().pipelines;
    return fails("pipeline") ? VK_ERROR_OUT_OF_HOST_MEMORY
                             : __real_vkCreateComputePipelines(device, cache, count, infos, allocator, pipelines);
}

decltype(vkQueueSubmit) __real_vkQueueSubmit;
VkResult __wrap_vkQueueSubmit(VkQueue queue, uint32_t count, const VkSubmitInfo* infos, VkFence fence) {
    ++spy().submissions;
    return fails("submit") ? VK_ERROR_DEVICE_LOST : __real_vkQueueSubmit(queue, count, infos, fence);
}

decltype(vkWaitForFences) __real_vkWaitForFences;
VkResult __wrap_vkWaitForFences(VkDevice device, uint32_t count, const VkFence* fences, VkBool32 all, uint64_t limit) {
    ++spy().fence_waits;
    // A device that is really lost has stopped, so this one must have too.
    const VkResult result = __real_vkWaitForFences(device, count, fences, all, limit);
    return fails("wait") ? VK_ERROR_DEVICE_LOST : result;
}

decltype(vkQueueWaitIdle) __real_vkQueueWaitIdle;
VkResult __wrap_vkQueueWaitIdle(VkQueue queue) {
    ++spy().idle_waits;
    return __real_vkQueueWaitIdle(queue);
}

decltype(vkDeviceWaitIdle) __real_vkDeviceWaitIdle;
VkResult __wrap_vkDeviceWaitIdle(VkDevice device) {
    ++spy().idle_waits;
    return __real_vkDeviceWaitIdle(device);
}

decltype(vkGetPhysicalDeviceFeatures2) __real_vkGetPhysicalDeviceFeatures2;
void __wrap_vkGetPhysicalDeviceFeatures2(VkPhysicalDevice device, VkPhysicalDeviceFeatures2* features) {
    __real_vkGetPhysicalDeviceFeatures2(device, features);
    if (fails("feature")) features->features.shaderInt64 = VK_FALSE;
}

decltype(vkGetInstanceProcAddr) __real_vkGetInstanceProcAddr;
PFN_vkVoidFunction __wrap_vkGetInstanceProcAddr(VkInstance instance, const char* name) {
    const PFN_vkVoidFunction real = __real_vkGetInstanceProcAddr(instance, name);
    if (real != nullptr && std::string_view(name) == "vkCmdBeginDebugUtilsLabelEXT") {
        begin_label = reinterpret_cast<PFN_vkCmdBeginDebugUtilsLabelEXT>(real);
        return reinterpret_cast<PFN_vkVoidFunction>(+[](VkCommandBuffer commands, const VkDebugUtilsLabelEXT* label) {
            spy().labels.insert(label->pLabelName);
            begin_label(commands, label);
        });
    }
    if (real != nullptr && std::string_view(name) == "vkSetDebugUtilsObjectNameEXT") {
        name_object = reinterpret_cast<PFN_vkSetDebugUtilsObjectNameEXT>(real);
        return reinterpret_cast<PFN_vkVoidFunction>(+[](VkDevice device, const VkDebugUtilsObjectNameInfoEXT* info) {
            spy().object_names.insert(info->pObjectName);
            return name_object(device, info);
        });
    }
    return real;
}

}  // extern "C"
}  // namespace twinlight::test

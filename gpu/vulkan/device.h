// Finding and opening Vulkan devices.
#pragma once

#include <functional>
#include <memory>
#include <mutex>
#include <string>
#include <vector>

#include "gpu/host.h"

namespace twinlight::vulkan {

/// Throws a DeviceError that names `action` and the cause.
void check(VkResult result, std::string_view action);

/// Owns a handle: runs its destructor when it goes.
template <class Handle>
using Owned = std::unique_ptr<std::remove_pointer_t<Handle>, std::function<void(Handle)>>;

struct PhysicalDevice {
    VkPhysicalDevice handle = VK_NULL_HANDLE;
    VkPhysicalDeviceProperties properties{};
    std::string driver;
    VkDeviceSize largest_allocation = 0;
    std::string missing_feature;  ///< The first thing Twinlight needs that it lacks, or empty.

    std::string name() const { return properties.deviceName; }
    bool is_hardware() const { return properties.deviceType != VK_PHYSICAL_DEVICE_TYPE_CPU; }
};

class Instance {
public:
    /// With TWINLIGHT_VALIDATION=1 in the environment, it runs under the validation layer with synchronisation checks.
    Instance();
    /// The host's, which stays the host's to destroy.
    explicit Instance(VkInstance host);
    Instance(const Instance&) = delete;
    Instance& operator=(const Instance&) = delete;

    VkInstance handle() const { return instance_.get(); }
    std::vector<PhysicalDevice> devices() const;

    /// `wanted` is a number, part of a name, "hardware", or empty for the best there is.
    PhysicalDevice choose(std::string_view wanted) const;

    /// Throws what the validation layer has reported since the last call.
    void throw_reported_errors();

private:
    std::mutex mutex_;
    std::string reported_;
    Owned<VkInstance> instance_;
    Owned<VkDebugUtilsMessengerEXT> messenger_;
};

/// A logical device and the one queue that Twinlight submits to.
class Device {
public:
    Device(std::shared_ptr<Instance> instance, PhysicalDevice physical, bool compute_only_queue);
    /// The host's, which stays the host's to destroy.
    explicit Device(const HostDevice& host);

    VkDevice handle() const { return device_.get(); }
    Instance& instance() const { return *instance_; }
    const PhysicalDevice& physical() const { return physical_; }
    VkQueue queue() const { return queue_; }
    uint32_t queue_family() const { return queue_family_; }
    uint32_t timestamp_bits() const { return timestamp_bits_; }

    /// The first memory type among `allowed` with all of `required`, preferring one with `preferred` too.
    uint32_t memory_type(uint32_t allowed, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) const;

    /// For debuggers. These do nothing on a host's instance without VK_EXT_debug_utils.
    void name_object(VkObjectType type, void* object, const std::string& name) const;
    void begin_label(VkCommandBuffer commands, const std::string& name) const;
    void end_label(VkCommandBuffer commands) const;

    /// Calls a vkCreate* function and ties the result to its vkDestroy*.
    template <class Info, class Handle>
    Owned<Handle> create(VkResult (*make)(VkDevice, const Info*, const VkAllocationCallbacks*, Handle*),
                         void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*), const Info& info,
                         std::string_view action) const {
        Handle made = VK_NULL_HANDLE;
        check(make(handle(), &info, nullptr, &made), action);
        return own(made, destroy);
    }

    template <class Handle>
    Owned<Handle> own(Handle made, void (*destroy)(VkDevice, Handle, const VkAllocationCallbacks*)) const {
        return {made, [device = handle(), destroy](Handle owned) { destroy(device, owned, nullptr); }};
    }

private:
    Device(std::shared_ptr<Instance> instance, PhysicalDevice physical);

    std::shared_ptr<Instance> instance_;
    PhysicalDevice physical_;
    Owned<VkDevice> device_;
    VkQueue queue_ = VK_NULL_HANDLE;
    uint32_t queue_family_ = 0;
    uint32_t timestamp_bits_ = 0;
    PFN_vkSetDebugUtilsObjectNameEXT name_object_;
    PFN_vkCmdBeginDebugUtilsLabelEXT begin_label_;
    PFN_vkCmdEndDebugUtilsLabelEXT end_label_;
};

}  // namespace twinlight::vulkan

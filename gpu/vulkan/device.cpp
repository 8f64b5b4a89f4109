#include "gpu/vulkan/device.h"

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <cctype>
#include <cstdlib>
#include <utility>

#include "common/support/error.h"

namespace twinlight::vulkan {
namespace {

using Cause = DeviceError::Cause;

constexpr VkSubgroupFeatureFlags kSubgroupFeatures = VK_SUBGROUP_FEATURE_VOTE_BIT | VK_SUBGROUP_FEATURE_ARITHMETIC_BIT |
                                                     VK_SUBGROUP_FEATURE_BALLOT_BIT | VK_SUBGROUP_FEATURE_SHUFFLE_BIT;

/// Above the least that Vulkan guarantees, and no more than lavapipe has, on which validation holds the shaders to
/// them.
constexpr uint32_t kSharedMemoryBytes = 32768;
constexpr uint32_t kThreadsInGroup = 256;

template <class Function>
Function instance_function(VkInstance instance, const char* name) {
    return reinterpret_cast<Function>(vkGetInstanceProcAddr(instance, name));
}

std::vector<VkQueueFamilyProperties> queue_families(VkPhysicalDevice device) {
    uint32_t count = 0;
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, nullptr);
    std::vector<VkQueueFamilyProperties> families(count);
    vkGetPhysicalDeviceQueueFamilyProperties(device, &count, families.data());
    return families;
}

const HostDevice& whole(const HostDevice& host) {
    if (host.instance == VK_NULL_HANDLE || host.physical_device == VK_NULL_HANDLE || host.device == VK_NULL_HANDLE ||
        host.queue == VK_NULL_HANDLE) {
        throw InputError("a HostDevice needs its instance, physical device, device and queue");
    }
    return host;
}

PhysicalDevice inspect(VkPhysicalDevice handle) {
    PhysicalDevice device{.handle = handle};
    vkGetPhysicalDeviceProperties(handle, &device.properties);
    if (device.properties.apiVersion < VK_API_VERSION_1_2) {
        device.missing_feature = "Vulkan 1.2";
        return device;
    }
    VkPhysicalDeviceVulkan11Properties properties11{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_1_PROPERTIES};
    VkPhysicalDeviceVulkan12Properties properties12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_PROPERTIES,
                                                    .pNext = &properties11};
    VkPhysicalDeviceProperties2 properties{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_PROPERTIES_2,
                                           .pNext = &properties12};
    vkGetPhysicalDeviceProperties2(handle, &properties);
    device.driver = fmt::format("{} {}", properties12.driverName, properties12.driverInfo);
    device.largest_allocation = properties11.maxMemoryAllocationSize;

    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    VkPhysicalDeviceFeatures2 features{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_FEATURES_2, .pNext = &features12};
    vkGetPhysicalDeviceFeatures2(handle, &features);
    const VkPhysicalDeviceLimits& limits = device.properties.limits;
    const std::array<std::pair<bool, const char*>, 7> needs = {{
        {features12.bufferDeviceAddress, "bufferDeviceAddress"},
        {features12.scalarBlockLayout, "scalarBlockLayout"},
        {features12.shaderBufferInt64Atomics, "shaderBufferInt64Atomics"},
        {features.features.shaderInt64, "shaderInt64"},
        {(properties11.subgroupSupportedOperations & kSubgroupFeatures) == kSubgroupFeatures,
         "subgroup vote, arithmetic, ballot and shuffle"},
        {limits.maxComputeSharedMemorySize >= kSharedMemoryBytes, "32 KiB of shared memory"},
        {std::min(limits.maxComputeWorkGroupInvocations, limits.maxComputeWorkGroupSize[0]) >= kThreadsInGroup,
         "workgroups of 256 threads"},
    }};
    const auto* const lacking = std::ranges::find(needs, false, &std::pair<bool, const char*>::first);
    if (lacking != needs.end()) device.missing_feature = lacking->second;
    return device;
}

bool matches(const PhysicalDevice& device, std::size_t number, std::string_view wanted) {
    if (wanted.empty()) return true;
    if (wanted == "hardware") return device.is_hardware();
    if (wanted.size() <= 2 && std::ranges::all_of(wanted, [](unsigned char c) { return std::isdigit(c); }))
        return wanted == std::to_string(number);
    const std::string name = device.name();
    return std::search(name.begin(), name.end(), wanted.begin(), wanted.end(), [](unsigned char a, unsigned char b) {
               return std::tolower(a) == std::tolower(b);
           }) != name.end();
}

int merit(const PhysicalDevice& device) {
    const bool discrete = device.properties.deviceType == VK_PHYSICAL_DEVICE_TYPE_DISCRETE_GPU;
    return (device.missing_feature.empty() ? 4 : 0) + (device.is_hardware() ? 2 : 0) + (discrete ? 1 : 0);
}

}  // namespace

void check(VkResult result, std::string_view action) {
    const auto fail = [&](Cause cause, std::string_view reason) {
        throw DeviceError(cause, fmt::format("cannot {}: {}", action, reason));
    };
    switch (result) {
    case VK_SUCCESS: return;
    case VK_ERROR_OUT_OF_HOST_MEMORY: return fail(Cause::kOutOfMemory, "out of host memory");
    case VK_ERROR_OUT_OF_DEVICE_MEMORY: return fail(Cause::kOutOfMemory, "out of device memory");
    case VK_ERROR_MEMORY_MAP_FAILED: return fail(Cause::kOutOfMemory, "out of address space");
    case VK_ERROR_TOO_MANY_OBJECTS: return fail(Cause::kOutOfMemory, "the device allows no more allocations");
    case VK_ERROR_FEATURE_NOT_PRESENT:
    case VK_ERROR_EXTENSION_NOT_PRESENT:
        return fail(Cause::kMissingFeature, "the driver lacks a feature that it needs");
    case VK_ERROR_DEVICE_LOST: return fail(Cause::kLost, "the device was lost");
    case VK_TIMEOUT: return fail(Cause::kTimeout, "the device did not finish in time");
    case VK_ERROR_INCOMPATIBLE_DRIVER:
    case VK_ERROR_INITIALIZATION_FAILED: return fail(Cause::kUnavailable, "no working Vulkan driver was found");
    case VK_ERROR_LAYER_NOT_PRESENT:
        return fail(Cause::kMissingFeature, "the Vulkan validation layer is not installed");
    default: return fail(Cause::kFault, fmt::format("Vulkan error {}", static_cast<int>(result)));
    }
}

Instance::Instance() {
    const char* const setting = std::getenv("TWINLIGHT_VALIDATION");
    const bool validate = setting != nullptr && std::string_view(setting) == "1";
    const char* const layer = "VK_LAYER_KHRONOS_validation";
    const std::array extensions = {VK_EXT_DEBUG_UTILS_EXTENSION_NAME, VK_EXT_VALIDATION_FEATURES_EXTENSION_NAME};
    const VkValidationFeatureEnableEXT synchronisation = VK_VALIDATION_FEATURE_ENABLE_SYNCHRONIZATION_VALIDATION_EXT;
    const VkValidationFeaturesEXT checks{.sType = VK_STRUCTURE_TYPE_VALIDATION_FEATURES_EXT,
                                         .enabledValidationFeatureCount = 1,
                                         .pEnabledValidationFeatures = &synchronisation};
    const VkApplicationInfo application{
        .sType = VK_STRUCTURE_TYPE_APPLICATION_INFO, .pEngineName = "Twinlight", .apiVersion = VK_API_VERSION_1_2};
    const VkInstanceCreateInfo info{.sType = VK_STRUCTURE_TYPE_INSTANCE_CREATE_INFO,
                                    .pNext = validate ? &checks : nullptr,
                                    .pApplicationInfo = &application,
                                    .enabledLayerCount = validate ? 1u : 0u,
                                    .ppEnabledLayerNames = &layer,
                                    .enabledExtensionCount = validate ? 2u : 1u,
                                    .ppEnabledExtensionNames = extensions.data()};
    VkInstance instance = VK_NULL_HANDLE;
    check(vkCreateInstance(&info, nullptr, &instance), "start Vulkan");
    instance_ = {instance, [](VkInstance owned) { vkDestroyInstance(owned, nullptr); }};
    if (!validate) return;

    const VkDebugUtilsMessengerCreateInfoEXT listener{
        .sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_MESSENGER_CREATE_INFO_EXT,
        .messageSeverity = VK_DEBUG_UTILS_MESSAGE_SEVERITY_ERROR_BIT_EXT,
        .messageType = VK_DEBUG_UTILS_MESSAGE_TYPE_VALIDATION_BIT_EXT,
        .pfnUserCallback = [](auto /*severity*/, auto /*type*/, const VkDebugUtilsMessengerCallbackDataEXT* data,
                              void* user) -> VkBool32 {
            auto& self = *static_cast<Instance*>(user);
            const std::scoped_lock lock(self.mutex_);
            self.reported_ += fmt::format("\n{}", data->pMessage);
            return VK_FALSE;
        },
        .pUserData = this};
    const auto create =
        instance_function<PFN_vkCreateDebugUtilsMessengerEXT>(instance, "vkCreateDebugUtilsMessengerEXT");
    const auto destroy =
        instance_function<PFN_vkDestroyDebugUtilsMessengerEXT>(instance, "vkDestroyDebugUtilsMessengerEXT");
    VkDebugUtilsMessengerEXT messenger = VK_NULL_HANDLE;
    check(create(instance, &listener, nullptr, &messenger), "listen to the validation layer");
    messenger_ = {messenger,
                  [instance, destroy](VkDebugUtilsMessengerEXT owned) { destroy(instance, owned, nullptr); }};
}

Instance::Instance(VkInstance host) : instance_(host, [](VkInstance /*borrowed*/) {}) {}

std::vector<PhysicalDevice> Instance::devices() const {
    uint32_t count = 0;
    check(vkEnumeratePhysicalDevices(handle(), &count, nullptr), "list Vulkan devices");
    std::vector<VkPhysicalDevice> handles(count);
    check(vkEnumeratePhysicalDevices(handle(), &count, handles.data()), "list Vulkan devices");
    std::vector<PhysicalDevice> devices(count);
    std::ranges::transform(handles, devices.begin(), inspect);
    return devices;
}

PhysicalDevice Instance::choose(std::string_view wanted) const {
    const auto all = devices();
    const PhysicalDevice* best = nullptr;
    std::string listed;
    for (std::size_t number = 0; number < all.size(); ++number) {
        listed += fmt::format("\n  {}: {}", number, all[number].name());
        if (matches(all[number], number, wanted) && (best == nullptr || merit(all[number]) > merit(*best)))
            best = &all[number];
    }
    if (all.empty()) throw DeviceError(Cause::kUnavailable, "there is no Vulkan device");
    if (best == nullptr)
        throw DeviceError(Cause::kUnavailable,
                          fmt::format("no Vulkan device matches '{}'; there are:{}", wanted, listed));
    return *best;
}

void Instance::throw_reported_errors() {
    const std::scoped_lock lock(mutex_);
    if (!reported_.empty())
        throw DeviceError(Cause::kFault, "the Vulkan validation layer reports:" + std::exchange(reported_, ""));
}

Device::Device(std::shared_ptr<Instance> instance, PhysicalDevice physical)
    : instance_(std::move(instance)),
      physical_(std::move(physical)),
      name_object_(
          instance_function<PFN_vkSetDebugUtilsObjectNameEXT>(instance_->handle(), "vkSetDebugUtilsObjectNameEXT")),
      begin_label_(
          instance_function<PFN_vkCmdBeginDebugUtilsLabelEXT>(instance_->handle(), "vkCmdBeginDebugUtilsLabelEXT")),
      end_label_(instance_function<PFN_vkCmdEndDebugUtilsLabelEXT>(instance_->handle(), "vkCmdEndDebugUtilsLabelEXT")) {
    if (!physical_.missing_feature.empty()) {
        throw DeviceError(Cause::kMissingFeature,
                          fmt::format("{} lacks {}", physical_.name(), physical_.missing_feature));
    }
}

Device::Device(const HostDevice& host)
    : Device(std::make_shared<Instance>(host.instance), inspect(whole(host).physical_device)) {
    const auto families = queue_families(physical_.handle);
    if (host.queue_family >= families.size() || (families[host.queue_family].queueFlags & VK_QUEUE_COMPUTE_BIT) == 0)
        throw InputError(fmt::format("{} has no queue family {} that computes", physical_.name(), host.queue_family));
    device_ = {host.device, [](VkDevice /*borrowed*/) {}};
    queue_ = host.queue;
    queue_family_ = host.queue_family;
    timestamp_bits_ = families[queue_family_].timestampValidBits;
}

Device::Device(std::shared_ptr<Instance> instance, PhysicalDevice physical, bool compute_only_queue)
    : Device(std::move(instance), std::move(physical)) {
    const auto families = queue_families(physical_.handle);
    const auto family = std::ranges::max_element(families, {}, [&](const VkQueueFamilyProperties& candidate) {
        const bool graphics = (candidate.queueFlags & VK_QUEUE_GRAPHICS_BIT) != 0;
        return ((candidate.queueFlags & VK_QUEUE_COMPUTE_BIT) != 0 ? 2 : 0) + (graphics != compute_only_queue ? 1 : 0);
    });
    queue_family_ = static_cast<uint32_t>(family - families.begin());
    timestamp_bits_ = family->timestampValidBits;

    const float priority = 1;
    const VkDeviceQueueCreateInfo queue{.sType = VK_STRUCTURE_TYPE_DEVICE_QUEUE_CREATE_INFO,
                                        .queueFamilyIndex = queue_family_,
                                        .queueCount = 1,
                                        .pQueuePriorities = &priority};
    VkPhysicalDeviceFeatures features{};
    VkPhysicalDeviceVulkan12Features features12{.sType = VK_STRUCTURE_TYPE_PHYSICAL_DEVICE_VULKAN_1_2_FEATURES};
    require_features(features, features12);
    const VkDeviceCreateInfo info{.sType = VK_STRUCTURE_TYPE_DEVICE_CREATE_INFO,
                                  .pNext = &features12,
                                  .queueCreateInfoCount = 1,
                                  .pQueueCreateInfos = &queue,
                                  .pEnabledFeatures = &features};
    VkDevice device = VK_NULL_HANDLE;
    check(vkCreateDevice(physical_.handle, &info, nullptr, &device), "open " + physical_.name());
    device_ = {device, [](VkDevice owned) { vkDestroyDevice(owned, nullptr); }};
    vkGetDeviceQueue(device, queue_family_, 0, &queue_);
}

uint32_t Device::memory_type(uint32_t allowed, VkMemoryPropertyFlags required, VkMemoryPropertyFlags preferred) const {
    VkPhysicalDeviceMemoryProperties memory{};
    vkGetPhysicalDeviceMemoryProperties(physical_.handle, &memory);
    for (const VkMemoryPropertyFlags flags : {required | preferred, required}) {
        for (uint32_t type = 0; type < memory.memoryTypeCount; ++type) {
            if ((allowed >> type & 1u) != 0 && (memory.memoryTypes[type].propertyFlags & flags) == flags) return type;
        }
    }
    throw DeviceError(Cause::kMissingFeature, physical_.name() + " has no suitable memory type");
}

void Device::name_object(VkObjectType type, void* object, const std::string& name) const {
    const VkDebugUtilsObjectNameInfoEXT info{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_OBJECT_NAME_INFO_EXT,
                                             .objectType = type,
                                             .objectHandle = reinterpret_cast<uint64_t>(object),
                                             .pObjectName = name.c_str()};
    if (name_object_ != nullptr) name_object_(handle(), &info);
}

void Device::begin_label(VkCommandBuffer commands, const std::string& name) const {
    const VkDebugUtilsLabelEXT label{.sType = VK_STRUCTURE_TYPE_DEBUG_UTILS_LABEL_EXT, .pLabelName = name.c_str()};
    if (begin_label_ != nullptr) begin_label_(commands, &label);
}

void Device::end_label(VkCommandBuffer commands) const {
    if (end_label_ != nullptr) end_label_(commands);
}

}  // namespace twinlight::vulkan

std::string twinlight::missing_feature(VkPhysicalDevice device) { return vulkan::inspect(device).missing_feature; }

void twinlight::require_features(VkPhysicalDeviceFeatures& features, VkPhysicalDeviceVulkan12Features& features12) {
    features.shaderInt64 = VK_TRUE;
    features12.shaderBufferInt64Atomics = VK_TRUE;
    features12.scalarBlockLayout = VK_TRUE;
    features12.bufferDeviceAddress = VK_TRUE;
}

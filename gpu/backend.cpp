#include "gpu/backend.h"

#include <fmt/core.h>

#include <algorithm>

#include "common/support/error.h"
#include "gpu/self_test.h"
#include "gpu/vulkan/disk_cache.h"
#include "gpu/vulkan_backend.h"

namespace twinlight {
namespace {

using DevicePointer = std::shared_ptr<const vulkan::Device>;

constexpr std::array kRoundings = {Rounding::kNative, Rounding::kResiduals, Rounding::kIntegers};

DevicePointer open_device(const GpuOptions& options) {
    auto instance = std::make_shared<vulkan::Instance>();
    auto physical = instance->choose(options.device);
    return std::make_shared<const vulkan::Device>(std::move(instance), std::move(physical), options.compute_only_queue);
}

/// The verdict is about the device, so it uses the built-in shaders whatever the caller will run.
bool rounds_correctly(const DevicePointer& device, Rounding rounding) {
    VulkanBackend backend(device, {}, rounding);
    return passes_self_test(backend);
}

std::optional<Rounding> exact_rounding(const DevicePointer& device) {
    const std::string kind = fmt::format("rounding-{}", kSelfTestVersion);
    const std::string remembered = vulkan::read_cached(device->physical(), kind);
    for (const Rounding rounding : kRoundings) {
        if (remembered == describe(rounding)) return rounding;
    }
    for (const Rounding rounding : kRoundings) {
        if (!rounds_correctly(device, rounding)) continue;
        vulkan::write_cached(device->physical(), kind, describe(rounding));
        return rounding;
    }
    return std::nullopt;
}

}  // namespace

std::string_view describe(Rounding rounding) {
    constexpr std::array<std::string_view, kRoundings.size()> kNames = {"native", "fma-refined", "integer"};
    return kNames.at(static_cast<std::size_t>(rounding));
}

Rounding choose_rounding(const DevicePointer& device, const GpuOptions& options) {
    const auto rounding = options.native_math ? Rounding::kNative
                          : options.rounding  ? options.rounding
                                              : exact_rounding(device);
    if (!rounding) {
        throw DeviceError(
            DeviceError::Cause::kInexact,
            fmt::format(
                "{} fails the arithmetic self-test with every way of dividing, so it cannot match the reference",
                device->physical().name()));
    }
    return *rounding;
}

std::unique_ptr<GpuBackend> make_gpu_backend(const GpuOptions& options) {
    const DevicePointer device = open_device(options);
    return std::make_unique<VulkanBackend>(device, options, choose_rounding(device, options));
}

std::vector<DeviceInfo> list_devices() {
    std::vector<DeviceInfo> devices;
    try {
        for (const vulkan::PhysicalDevice& device : vulkan::Instance().devices()) {
            devices.push_back({device.name(), device.driver, device.is_hardware(), device.missing_feature});
        }
    } catch (const DeviceError& error) {
        if (error.cause() != DeviceError::Cause::kUnavailable) throw;
    }
    return devices;
}

bool has_hardware_device() {
    return std::ranges::any_of(list_devices(),
                               [](const DeviceInfo& info) { return info.hardware && info.missing_feature.empty(); });
}

bool rounds_correctly(const GpuOptions& options, Rounding rounding) {
    return rounds_correctly(open_device(options), rounding);
}

std::optional<Rounding> exact_rounding(const GpuOptions& options) { return exact_rounding(open_device(options)); }

}  // namespace twinlight

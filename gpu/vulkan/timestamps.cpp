#include "gpu/vulkan/timestamps.h"

#include <algorithm>

#include "common/support/error.h"

namespace twinlight::vulkan {

void Timestamps::reset(const Device& device, VkCommandBuffer commands, uint32_t most) {
    if (device.timestamp_bits() == 0)
        throw DeviceError(DeviceError::Cause::kMissingFeature, device.physical().name() + " cannot time its work");
    if (capacity_ < most) {
        pool_ = device.create(vkCreateQueryPool, vkDestroyQueryPool,
                              {.sType = VK_STRUCTURE_TYPE_QUERY_POOL_CREATE_INFO,
                               .queryType = VK_QUERY_TYPE_TIMESTAMP,
                               .queryCount = 2 * most},
                              "create timestamps");
        capacity_ = 2 * most;
    }
    vkCmdResetQueryPool(commands, pool_.get(), 0, most);
    count_ = 0;
}

void Timestamps::take(VkCommandBuffer commands) {
    vkCmdWriteTimestamp(commands, VK_PIPELINE_STAGE_BOTTOM_OF_PIPE_BIT, pool_.get(), count_++);
}

std::optional<std::vector<double>> Timestamps::milliseconds(const Device& device) const {
    std::vector<uint64_t> ticks(count_);
    const VkResult result = vkGetQueryPoolResults(device.handle(), pool_.get(), 0, count_, count_ * sizeof(uint64_t),
                                                  ticks.data(), sizeof(uint64_t), VK_QUERY_RESULT_64_BIT);
    if (result == VK_NOT_READY) return std::nullopt;
    check(result, "read timestamps");
    const uint64_t valid = UINT64_MAX >> (64 - device.timestamp_bits());
    const double tick_ms = static_cast<double>(device.physical().properties.limits.timestampPeriod) * 1e-6;
    std::vector<double> times(count_);
    std::ranges::transform(ticks, times.begin(),
                           [&](uint64_t tick) { return static_cast<double>((tick - ticks[0]) & valid) * tick_ms; });
    return times;
}

}  // namespace twinlight::vulkan

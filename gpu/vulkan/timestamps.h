// Times on the device, within one command buffer.
#pragma once

#include <optional>

#include "gpu/vulkan/device.h"

namespace twinlight::vulkan {

class Timestamps {
public:
    /// Starts again, with room for `most`. The device must have finished with the earlier ones.
    void reset(const Device& device, VkCommandBuffer commands, uint32_t most);

    /// Takes the time once everything recorded so far has finished.
    void take(VkCommandBuffer commands);

    /// Counted from the first. Nothing if the device has not run the command buffer.
    std::optional<std::vector<double>> milliseconds(const Device& device) const;

private:
    Owned<VkQueryPool> pool_;
    uint32_t capacity_ = 0;
    uint32_t count_ = 0;
};

}  // namespace twinlight::vulkan

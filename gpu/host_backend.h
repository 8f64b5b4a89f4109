// The backend on a host program's device, which can also record frames into the host's command buffers.
#pragma once

#include <deque>

#include "gpu/host.h"
#include "gpu/vulkan_backend.h"

namespace twinlight {

struct NamedTimes {
    FrameTimes times;
    std::vector<std::string> pass_names;
};

class HostBackend final : public VulkanBackend {
public:
    using VulkanBackend::VulkanBackend;

    /// Throws InputError, and changes nothing, unless a frame of that size can be recorded for `frame`.
    void check(const HostFrame& frame, Uint2 size) const;

    /// Submits nothing and waits for nothing. The device's times are those of the view's latest finished frame.
    NamedTimes record_frame(const FramePlan& plan, const HostFrame& frame, Timing timing);

private:
    struct Recorded {
        std::uint64_t number = 0;
        std::string view_prefix;
        InFlight work;
    };

    void reclaim(std::uint64_t number);
    void copy_out(const FramePlan& plan, const HostFrame& frame);

    std::deque<Recorded> in_flight_;
    std::deque<InFlight> spare_;
    std::map<std::string, NamedTimes> finished_times_;  ///< By view, until that view is recorded again.
};

/// Throws DeviceError as make_gpu_backend does. It submits to the host's queue if it has to run the self-test.
std::unique_ptr<HostBackend> make_host_backend(const HostDevice& host, const GpuOptions& options);

}  // namespace twinlight

// What runs a plan. The reference and the Vulkan port both implement this, and nothing else tells them apart.
#pragma once

#include "common/frame/plan.h"
#include "common/frame/timing.h"
#include "common/frame/trace.h"

namespace twinlight {

/// One thread at a time may use a backend.
class Backend {
public:
    Backend() = default;
    virtual ~Backend() = default;
    Backend(const Backend&) = delete;
    Backend& operator=(const Backend&) = delete;

    virtual std::string device_name() const = 0;

    /// Runs a frame as an application does. With Timing::kNone it may return before the work has finished.
    virtual FrameTimes run_frame(const FramePlan& plan, Timing timing) = 0;

    /// Runs a frame in steps: its allocations and uploads, and then each of its passes to completion.
    virtual void begin_frame(const FramePlan& plan) = 0;
    virtual void run_pass(const Pass& pass) = 0;

    /// Runs a pass with the same results, and returns what its TRACE points saw at one place of its extent.
    virtual std::vector<TracedValue> trace_pass(const Pass& pass, Uint2 item) = 0;

    /// Waits for earlier work. The bytes stay valid until the next call on this backend.
    virtual std::span<const std::byte> read(BufferId buffer) = 0;
    virtual void write(BufferId buffer, std::span<const std::byte> bytes) = 0;
    virtual void fill(BufferId buffer, uint word) = 0;

    virtual std::size_t memory_bytes() const = 0;
};

}  // namespace twinlight

// A renderer's backend, and what it takes to open that again after a fault.
#pragma once

#include "gpu/host_backend.h"
#include "twinlight/renderer.h"

namespace twinlight {

class BackendSlot {
public:
    /// Opens the backend.
    BackendSlot(RendererOptions options, const std::optional<HostDevice>& host, MathMode math);

    /// Opens it again if it was closed.
    Backend& backend();
    /// Null for the reference.
    GpuBackend* gpu() { return dynamic_cast<GpuBackend*>(&backend()); }
    /// Throws InputError unless it is on a host's device.
    HostBackend& host();

    /// Readies it for a new planner's plans. A device that may have failed is closed, unless it is the host's.
    void clear(bool after_fault) noexcept;

    /// Changes the shaders in place, keeping the pipelines that stay the same. False if the options need more.
    bool adapt(const RendererOptions& options);

    /// A slot like this one with other arithmetic.
    BackendSlot with_math(MathMode math) const;

    const RendererOptions& options() const { return options_; }
    MathMode math() const { return math_; }
    const std::string& device_name() const { return device_name_; }
    std::size_t memory_bytes() const { return backend_ ? backend_->memory_bytes() : 0; }

private:
    RendererOptions options_;
    std::optional<HostDevice> host_;
    MathMode math_;
    bool on_gpu_;
    bool stale_ = false;  ///< The backend still has an earlier planner's buffers.
    std::unique_ptr<Backend> backend_;
    std::string device_name_;
};

}  // namespace twinlight

#include "library/backend_slot.h"

#include "common/scene/limits.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

constexpr Limit kFramesInFlightLimit{"frames in flight", 16};
constexpr Limit kThreadLimit{"threads", 1024};

bool wants_gpu(const RendererOptions& options, bool hosted, MathMode math) {
    if (options.frames_in_flight == 0) throw InputError("frames_in_flight must be at least 1");
    kFramesInFlightLimit.check(options.frames_in_flight);
    kThreadLimit.check(options.threads);
    if (hosted && !options.device.empty()) throw InputError("a renderer on the host's device cannot choose another");
    const bool needs_gpu = hosted || !options.device.empty() || options.shaders || math == MathMode::kNative;
    if (options.backend == BackendKind::kReference && needs_gpu)
        throw InputError("the reference uses no device, no shaders and no native math");
    return options.backend == BackendKind::kAutomatic ? needs_gpu || has_hardware_device()
                                                      : options.backend == BackendKind::kGpu;
}

}  // namespace

BackendSlot::BackendSlot(RendererOptions options, const std::optional<HostDevice>& host, MathMode math)
    : options_(std::move(options)), host_(host), math_(math), on_gpu_(wants_gpu(options_, host.has_value(), math)) {
    device_name_ = backend().device_name();
}

Backend& BackendSlot::backend() {
    if (stale_) backend_ = dynamic_cast<GpuBackend&>(*backend_).sibling();
    stale_ = false;
    if (backend_) return *backend_;
    const GpuOptions gpu{.device = options_.device,
                         .shaders = options_.shaders,
                         .native_math = math_ == MathMode::kNative,
                         .frames_in_flight = options_.frames_in_flight};
    if (host_) {
        backend_ = make_host_backend(*host_, gpu);
    } else if (on_gpu_) {
        backend_ = make_gpu_backend(gpu);
    } else {
        backend_ = make_reference_backend();
    }
    return *backend_;
}

HostBackend& BackendSlot::host() {
    if (!host_) throw InputError("only a renderer that was given a HostDevice can record into a command buffer");
    return static_cast<HostBackend&>(*backend_);
}

void BackendSlot::clear(bool after_fault) noexcept {
    // The host's command buffers may still refer to the buffers, so those are retired as frames go by.
    if (host_) static_cast<HostBackend&>(*backend_).forget_contents();
    if (!host_ && (after_fault || !on_gpu_)) backend_.reset();
    stale_ = !host_ && backend_;
}

bool BackendSlot::adapt(const RendererOptions& options) {
    if (host_ || !on_gpu_ || options.shaders == options_.shaders || !wants_gpu(options, false, math_) ||
        options.device != options_.device || options.frames_in_flight != options_.frames_in_flight) {
        return false;
    }
    gpu()->use_shaders(options.shaders);
    options_ = options;
    return true;
}

BackendSlot BackendSlot::with_math(MathMode math) const {
    if (host_) throw InputError("on a host's device, call reopen after changing the setting `math`");
    return {options_, host_, math};
}

}  // namespace twinlight

// The Vulkan port: runs plans on a device. No Vulkan type shows here.
#pragma once

#include <optional>

#include "common/frame/backend.h"
#include "gpu/devices.h"
#include "gpu/shader_set.h"

namespace twinlight {

/// How shaders reach correctly rounded quotients and roots, fastest first. Numbered as in common/math/real.glsl.
enum class Rounding : uint { kNative, kResiduals, kIntegers };

std::string_view describe(Rounding rounding);

struct GpuOptions {
    std::string device;                        ///< A number, part of a name, "hardware", or empty for the best.
    std::shared_ptr<const ShaderSet> shaders;  ///< Null for the built-in ones.
    bool native_math = false;                  ///< The driver's own arithmetic, which is not exact.
    std::optional<Rounding> rounding;          ///< Overrides the self-test's choice.
    bool compute_only_queue = true;            ///< Where the device has such a queue.
    uint frames_in_flight = 2;                 ///< Submitted, or recorded for a host, and not yet finished.
    double timeout_s = 0;                      ///< For one submission; 0 waits for ever.
};

/// What a checked shader caught itself doing.
struct ShaderFault {
    uint kind = 0;        ///< One of kFault* in common/layout/dispatch.h.
    BufferId buffer = 0;  ///< For an access out of range, or a stored value that is not finite.
    uint index = 0;
    std::string place;  ///< "file:line" of the loop at fault, else of the last loop or TRACE before; may be empty.
};

class GpuBackend : public Backend {
public:
    /// Another backend on the same device, with no buffers yet. They share compiled pipelines, and so one thread.
    virtual std::unique_ptr<GpuBackend> sibling() const = 0;

    /// Runs a pass with its indices, loops and stored floats checked. trace_pass is as safe, but does not report.
    virtual std::optional<ShaderFault> check_pass(const Pass& pass) = 0;

    /// Runs a pass as trace_pass does, and returns a pixel or item that touched one texel of a buffer.
    virtual std::optional<Uint2> find_writer(const Pass& pass, BufferId buffer, uint index) = 0;

    /// Changes the shaders of this backend and its siblings, none of which may have work in flight.
    virtual void use_shaders(std::shared_ptr<const ShaderSet> shaders) = 0;
};

/// Throws DeviceError if no device matches, or if the one that does lacks a feature or cannot round correctly.
std::unique_ptr<GpuBackend> make_gpu_backend(const GpuOptions& options = {});

/// Whether `rounding` passes the arithmetic self-test on the device that `options` choose. Not cached.
bool rounds_correctly(const GpuOptions& options, Rounding rounding);

/// The fastest way that passes, remembered on disk for each driver.
std::optional<Rounding> exact_rounding(const GpuOptions& options);

}  // namespace twinlight

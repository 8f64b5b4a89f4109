// Compares the reference with a GPU, from a test.
#pragma once

#include <iosfwd>

#include "common/frame/texel.h"
#include "gpu/shader_set.h"
#include "twinlight/scene.h"

namespace twinlight {

struct BufferDifference {
    uint frame = 0;
    std::string pass;
    std::string buffer;
    Uint2 first_texel;
    std::size_t differing_texels = 0;
    Texels reference;
    Texels gpu;
};

/// True as a condition if the backends agree. It prints as its message, so a failed assertion explains itself.
struct Comparison {
    /// Also false after a NaN or an access out of range, and if no frame showed anything.
    bool identical = false;
    std::string message;
    std::string device;
    std::size_t buffers_compared = 0;
    std::vector<std::string> faulty_passes;     ///< Each is judged alone, on the reference's inputs.
    std::vector<BufferDifference> differences;  ///< The first in each buffer of each kind of pass.

    explicit operator bool() const { return identical; }
};

std::ostream& operator<<(std::ostream& stream, const Comparison& comparison);

struct CompareOptions {
    std::optional<Uint2> size;                 ///< Instead of the scene's.
    uint frames = 0;                           ///< 0 is the scene's number, or else 4.
    std::string device;                        ///< A number, part of a name, "hardware", or empty for the best.
    std::shared_ptr<const ShaderSet> shaders;  ///< Null for the built-in ones.
    uint repeat = 1;                           ///< Runs each GPU pass this often, to expose races.
    bool checked = false;                      ///< Checks the shaders' indices, loops and stored floats.
};

/// Renders on both backends and compares every declared buffer after every pass; of a capture, the recorded frames.
/// Throws DeviceError if there is no usable device, so it never passes for want of one. Any thread may call it.
Comparison compare_backends(const Scene& scene, const CompareOptions& options = {});

}  // namespace twinlight

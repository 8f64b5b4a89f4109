// A shot that the reference has run once, with what each pass read and wrote, so that any pass can be tried alone.
#pragma once

#include "compare/shot.h"
#include "gpu/backend.h"

namespace twinlight {

class Rehearsal {
public:
    /// Under with_threads(1) it starts no thread, so the process can still fork afterwards.
    explicit Rehearsal(Shot shot);

    struct Departure {
        uint frame = 0;
        std::string pass;
        bool device_fault = false;
    };

    /// Runs only the passes of these kinds, each from the reference's inputs, until one fails or differs.
    std::optional<Departure> try_passes(const GpuBackend& device, const std::vector<std::string>& kinds) const;

    /// Renders the shot, and judges its last frame as most renderers' tests do: it fails if over 1% of the 8-bit pixels
    /// differ from the reference's by over 2/255.
    bool fails_picture_gate(const GpuBackend& device) const;

    const Shot& shot() const { return shot_; }

private:
    using Bytes = std::shared_ptr<const std::vector<std::byte>>;
    using Contents = std::map<BufferId, Bytes>;

    struct Step {
        Contents before;  ///< Of the buffers that it reads.
        Contents after;
    };

    Shot shot_;
    std::vector<FramePlan> plans_;
    std::vector<std::vector<Step>> steps_;
    std::vector<std::byte> picture_;
};

}  // namespace twinlight

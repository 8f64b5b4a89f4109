// Runs plans pass by pass on the reference, a GPU, or both, and compares every declared buffer after every pass.
#pragma once

#include "compare/texels.h"
#include "gpu/backend.h"

namespace twinlight {

// What written buffers hold before a pass. The two differ, so a texel that both sides leave unwritten shows as well.
constexpr uint kReferenceGarbage = 0xcdcdcdcdu;
constexpr uint kGpuGarbage = 0xababababu;

struct Difference {
    uint frame = 0;
    std::string pass;
    std::string buffer;
    Mismatch mismatch;
    Texels expected;
    Texels actual;
    std::string note;            ///< What more is known about the cause.
    bool at_work_items = false;  ///< Whether a texel's place is that of the pixel or item that made it.
};

/// Frame, pass, buffer, place and both values, on several lines.
std::string describe(const Difference& difference);

struct PassFindings {
    std::vector<Difference> differences;
    std::vector<std::string> faults;  ///< Accesses out of range, runaway loops, and values that are not finite.
    std::optional<std::pair<BufferId, uint>> first_bad;  ///< The texel of the first of these that is about one.
    std::size_t buffers_compared = 0;

    bool clean() const { return differences.empty() && faults.empty(); }
};

/// The buffers that a pass writes and that are part of the contract, each once.
std::vector<BufferId> declared_outputs(const FramePlan& plan, const Pass& pass);

/// GpuBackend::check_pass under a Watch. A fault comes as one sentence that names the pass, the buffer and the index.
std::optional<std::string> run_checked(GpuBackend& gpu, const FramePlan& plan, const Pass& pass,
                                       ShaderFault* details = nullptr);

struct LockstepOptions {
    uint repeat = 1;         ///< How often the GPU runs each pass from the same inputs.
    bool checked = false;    ///< Run checked shaders always, and not only after a difference.
    bool traceable = false;  ///< Keep what every pass updates, as trace_last_pass and find_writer need.
};

/// After the first difference, the GPU gets the reference's inputs for every pass, so each pass is judged alone.
class Lockstep {
public:
    /// One backend may be null. Neither may have seen another planner's plans.
    Lockstep(Backend* reference, GpuBackend* gpu, const LockstepOptions& options = {});

    /// `plan` must outlive the frame's passes.
    void begin_frame(const FramePlan& plan, uint frame);
    PassFindings run_pass(const Pass& pass);

    /// Runs the last pass again on one of the backends, from the same inputs.
    std::vector<TracedValue> trace_last_pass(Backend& backend, Uint2 item);

    /// The pixel or item of the last pass whose shader touches that texel, if there is a GPU and it can tell.
    std::optional<Uint2> find_writer(BufferId buffer, uint index);

    /// The reference if there is one.
    Backend& lead() const { return reference_ != nullptr ? *reference_ : *gpu_; }

private:
    void prepare(Backend& backend, bool again);
    void feed_gpu(bool outputs);
    void check_pass(PassFindings& findings);
    void compare_outputs(PassFindings& findings, uint run);
    void find_non_finite_outputs(PassFindings& findings) const;

    Backend* reference_;
    GpuBackend* gpu_;
    LockstepOptions options_;
    const FramePlan* plan_ = nullptr;
    const Pass* pass_ = nullptr;
    uint frame_ = 0;
    bool isolating_ = false;
    std::map<BufferId, std::vector<std::byte>>
        before_;  ///< What the last pass's updated buffers held, if that was kept.
};

}  // namespace twinlight

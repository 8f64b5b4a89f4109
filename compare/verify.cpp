#include "compare/verify.h"

#include <algorithm>

#include "compare/progress.h"
#include "compare/watchdog.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

/// Each kept difference holds two whole buffers.
constexpr std::size_t kMostDifferencesKept = 16;

/// Black everywhere, or one colour with no surface in it.
bool is_blank(std::span<const std::byte> output) {
    const std::span texels(reinterpret_cast<const std::uint64_t*>(output.data()), output.size() / sizeof(Rgba16f));
    constexpr std::uint64_t kColour = 0xffffffffffffu;
    return std::ranges::all_of(texels, [](std::uint64_t texel) { return (texel & kColour) == 0; }) ||
           std::ranges::all_of(texels, [&](std::uint64_t texel) { return texel == (texels[0] & kColour); });
}

class Verifier {
public:
    Verifier(const Shot& shot, bool reference, const GpuBackend* device, const LockstepOptions& options,
             bool with_golden)
        : reference_(reference ? make_reference_backend() : nullptr),
          stepped_(device != nullptr ? device->sibling() : nullptr),
          whole_(device != nullptr ? device->sibling() : nullptr),
          lockstep_(reference_.get(), stepped_.get(), options),
          progress_("frames verified", shot.frames),
          with_golden_(with_golden) {
        if (with_golden) findings_.golden = Golden(shot);
    }

    void run_frame(const FramePlan& plan, uint frame) {
        if (with_golden_) findings_.golden.add_plan(frame, plan);
        lockstep_.begin_frame(plan, frame);
        double passes_done = 0;
        for (const Pass& pass : plan.passes) {
            keep(pass, lockstep_.run_pass(pass));
            findings_.kinds_run.insert(pass.type->name);
            for (const BufferId buffer : with_golden_ ? declared_outputs(plan, pass) : std::vector<BufferId>())
                findings_.golden.add_output(frame, pass, plan.buffers[buffer], lockstep_.lead().read(buffer));
            progress_.update(frame + ++passes_done / static_cast<double>(plan.passes.size()));
        }
        findings_.blank = findings_.blank && is_blank(lockstep_.lead().read(plan.find(kOutputBuffer)));
        findings_.picture = read_texels(lockstep_.lead(), plan, plan.find(kDisplayBuffer));
        // A faulty pass would spoil everything after it in a whole frame, and so blame the innocent.
        if (!findings_.faulty_passes.empty()) whole_.reset();
        if (whole_) run_whole_frame(plan, frame);
    }

    Findings finish() { return std::move(findings_); }

private:
    /// Reading back after each pass would hide a missing barrier, and garbage in written buffers a missing clear.
    void run_whole_frame(const FramePlan& plan, uint frame) {
        const Watch watch(*whole_, "a whole frame");
        whole_->run_frame(plan, Timing::kNone);
        std::map<BufferId, const Pass*> last_writers;
        for (const Pass& pass : plan.passes) {
            for (const BufferId buffer : declared_outputs(plan, pass)) last_writers[buffer] = &pass;
        }
        for (const Pass& pass : plan.passes) {
            for (const BufferId buffer : declared_outputs(plan, pass)) {
                if (last_writers[buffer] == &pass && !agrees_after_whole_frame(plan, frame, pass, buffer)) return;
            }
        }
    }

    bool agrees_after_whole_frame(const FramePlan& plan, uint frame, const Pass& pass, BufferId buffer) {
        const BufferInfo& info = plan.buffers[buffer];
        const Mismatch mismatch =
            find_mismatch(*info.format, info.width, lockstep_.lead().read(buffer), whole_->read(buffer));
        if (mismatch.count == 0) return true;
        PassFindings found;
        found.differences.push_back({frame, pass.name, info.name, mismatch, read_texels(lockstep_.lead(), plan, buffer),
                                     read_texels(*whole_, plan, buffer),
                                     "Each pass is right alone but the whole frame is not: look for a race, a missing "
                                     "barrier, or a buffer that is used without being declared."});
        keep(pass, std::move(found));
        return false;
    }

    void keep(const Pass& pass, PassFindings found) {
        findings_.buffers_compared += found.buffers_compared;
        if (found.clean()) return;
        if (std::ranges::count(findings_.faulty_passes, pass.name) == 0) findings_.faulty_passes.push_back(pass.name);
        if (!found.faults.empty() && seen_.emplace(pass.type, "").second)
            findings_.faults.push_back(found.faults.front());
        for (Difference& difference : found.differences) {
            if (findings_.differences.size() < kMostDifferencesKept &&
                seen_.emplace(pass.type, difference.buffer).second)
                findings_.differences.push_back(std::move(difference));
        }
    }

    std::unique_ptr<Backend> reference_;
    std::unique_ptr<GpuBackend> stepped_;
    std::unique_ptr<GpuBackend> whole_;
    Lockstep lockstep_;
    Progress progress_;
    bool with_golden_;
    Findings findings_;
    std::set<std::pair<const PassType*, std::string>> seen_;
};

}  // namespace

Findings verify_shot(const Shot& shot, bool reference, const GpuBackend* device, const LockstepOptions& options,
                     bool with_golden) {
    Verifier verifier(shot, reference, device, options, with_golden);
    ShotPlanner planner(shot);
    for (uint frame = 0; frame < shot.frames; ++frame) verifier.run_frame(planner.plan(frame), frame);
    return verifier.finish();
}

}  // namespace twinlight

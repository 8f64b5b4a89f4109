// Records plans from the middle of a run so that a fresh backend can repeat them, and turns them into plans again.
//
// Histories and caches are buffers, and what the planner decided about them is in its passes. So a recording needs
// none of the planner's own state: only the plans, and the bytes that they find in the buffers.
#pragma once

#include "common/frame/backend.h"
#include "common/scene/recording.h"

namespace twinlight {

class PlanRecorder {
public:
    /// Call it before `backend` runs `plan`. `earlier` are the buffers of the plan that it ran last.
    void add(const FramePlan& plan, Backend& backend, std::span<const BufferInfo> earlier);

    std::size_t frames() const { return recording_.frames.size(); }
    Recording finish() { return std::move(recording_); }

private:
    Recording recording_;
    std::vector<uint> recorded_generations_;  ///< By buffer: the storage whose contents a replay has by now.
};

/// Throws InputError unless every frame fits this program's passes and stays inside its buffers' declared sizes.
/// What the buffers hold is not checked.
void validate(const Recording& recording);

/// `recording` must be valid.
FramePlan recorded_plan(const std::shared_ptr<const Recording>& recording, std::size_t frame);

}  // namespace twinlight

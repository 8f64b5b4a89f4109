#include "compare/shot.h"

#include <fmt/core.h>

#include "common/frame/replay.h"
#include "common/support/error.h"
#include "compare/progress.h"

namespace twinlight {

FramePlan ShotPlanner::plan(uint frame) {
    const auto& recording = shot_.scene.recording;
    if (!recording) return plan(shot_.view(frame));
    if (!shot_.channel.empty()) throw InputError("a capture shows the channel that it was taken with");
    if (frame >= recording->frames.size())
        throw InputError(fmt::format("the capture ends with frame {}", recording->frames.size() - 1));
    return recorded_plan(recording, frame);
}

FramePlan ShotPlanner::plan(const ViewRequest& view) {
    FramePlan plan = planner_.plan(shot_.scene, shot_.settings, view);
    for (const std::string& note : plan.notes) {
        if (told_.insert(note).second) tell("note: " + note);
    }
    return plan;
}

}  // namespace twinlight

#include "compare/shot.h"

#include "compare/progress.h"

namespace twinlight {

FramePlan ShotPlanner::plan(const ViewRequest& view) {
    FramePlan plan = planner_.plan(shot_.scene, shot_.settings, view);
    for (const std::string& note : plan.notes) {
        if (told_.insert(note).second) tell("note: " + note);
    }
    return plan;
}

}  // namespace twinlight

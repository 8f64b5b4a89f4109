// A scene with everything that a command has decided about rendering it.
#pragma once

#include <set>

#include "common/frame/planner.h"

namespace twinlight {

/// Enough for histories and caches to be in play.
constexpr uint kVerifiedFrames = 4;

struct Shot {
    Scene scene;
    Settings settings;
    Uint2 size;
    uint frames = 1;
    std::string channel;

    ViewRequest view(uint frame) const {
        return {.size = size,
                .time = frame / scene.render.fps,
                .channel = channel.empty() ? scene.render.channel : channel};
    }
};

/// Plans the frames of a shot, and prints each of the planner's notes the first time that it comes up.
class ShotPlanner {
public:
    explicit ShotPlanner(const Shot& shot) : shot_(shot) {}

    FramePlan plan(const ViewRequest& view);
    /// Of a capture, the frame as it was recorded.
    FramePlan plan(uint frame);

private:
    const Shot& shot_;
    Planner planner_;
    std::set<std::string> told_;
};

}  // namespace twinlight

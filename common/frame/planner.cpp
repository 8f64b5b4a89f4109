#include "common/frame/planner.h"

#include <fmt/core.h>

#include <algorithm>
#include <cmath>

#include "common/frame/channels.h"
#include "common/frame/view_planner.h"
#include "common/support/error.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

void check(const Settings& settings, const ViewRequest& request) {
    const auto [width, height] = request.size;
    if (std::min(width, height) == 0 || std::max(width, height) > kLargestFrameSide)
        throw InputError(
            fmt::format("a frame is 1 to {} pixels each way, not {}x{}", kLargestFrameSide, width, height));
    if (!std::isfinite(request.time)) throw InputError("a frame's time must be a finite number");
    if (request.eyes.size() > 2)
        throw InputError(fmt::format("a view has one or two eyes, not {}", request.eyes.size()));
    for (const Eye& eye : request.eyes) check_eye(eye);
    if (request.camera) make_lens(*request.camera, request.size, 1);
    check_channel(request.channel);
    const auto [frames, step] = request.accumulation;
    if (frames > kMostAccumulatedFrames)
        throw InputError(fmt::format("at most {} frames can be accumulated, not {}", kMostAccumulatedFrames, frames));
    if (frames > 0 && step >= accumulation_steps(settings, frames))
        throw InputError(fmt::format("this accumulation has no step {}", step));
}

}  // namespace

struct Planner::State {
    PlanBuilder builder;
    SharedTables shared;
    std::map<uint, ViewPlanner> views;
};

Planner::Planner() : state_(std::make_unique<State>()) {}
Planner::~Planner() = default;

FramePlan Planner::plan(const Scene& scene, const Settings& settings, const ViewRequest& request) {
    const ExactFloatingPoint exact;
    check(settings, request);
    auto& [builder, shared, views] = *state_;
    if (const auto known = views.find(request.id);
        known != views.end() && !known->second.suits(scene, settings, request))
        remove_view(request.id);
    ViewPlanner& view = views.try_emplace(request.id, scene, settings, request).first->second;
    view.aim(scene, request);
    try {
        view.plan(builder, shared, scene, request);
    } catch (...) {
        // Tables now believe in uploads and passes that no backend will see.
        builder.start_over();
        shared = {};
        views.clear();
        throw;
    }
    return builder.finish(view.prefix());
}

void Planner::remove_view(uint id) {
    if (state_->views.erase(id) > 0) state_->builder.release_view(id);
}

}  // namespace twinlight

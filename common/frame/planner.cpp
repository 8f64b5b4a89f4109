#include "common/frame/planner.h"

#include "common/frame/plan_builder.h"
#include "common/layout/passes/tone_map.h"

namespace twinlight {

struct Planner::State {
    PlanBuilder builder;
};

Planner::Planner() : state_(std::make_unique<State>()) {}
Planner::~Planner() = default;

FramePlan Planner::plan(const Scene& scene, const Settings& /*settings*/, const ViewRequest& view) {
    PlanBuilder& builder = state_->builder;
    const auto color = builder.buffer<Rgba16f>("color", view.size, Role::kInput);
    builder.upload(color, 0, std::vector<Uint2>(color.count(), Uint2(0x38003400u + scene.revisions.lights, 0x3000u)));
    builder.add(ToneMap{.color = color,
                        .depth = builder.buffer<R32f>("depth", view.size),
                        .output_color = builder.buffer<Rgba16f>("output", view.size),
                        .display = builder.buffer<Rgba8>("display", view.size)});
    return builder.finish();
}

void Planner::remove_view(uint id) { state_->builder.release("view" + std::to_string(id) + '/'); }

}  // namespace twinlight

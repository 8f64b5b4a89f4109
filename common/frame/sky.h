// The environment's buffers, which all views share.
#pragma once

#include "common/frame/plan_builder.h"
#include "common/layout/ambient.h"
#include "common/scene/scene.h"

namespace twinlight {

class SkyPlanner {
public:
    /// Prefilters the panorama when it is new. Its colour, intensity and rotation cost nothing to change.
    Ambient plan(PlanBuilder& builder, const Environment& environment);

private:
    void prepare(PlanBuilder& builder, const Panorama& panorama);
    void prepare_even(PlanBuilder& builder);

    std::optional<std::shared_ptr<const Panorama>> panorama_;
    float stored_scale_ = 1;
    Ambient ambient_{};
};

}  // namespace twinlight

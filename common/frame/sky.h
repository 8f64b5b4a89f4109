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

    /// The same with a panorama so smooth that a probe's few pixels neither miss a small sun nor count it twice.
    Ambient plan_soft(PlanBuilder& builder, const Environment& environment);

private:
    void prepare(PlanBuilder& builder, const Panorama& panorama);
    void prepare_even(PlanBuilder& builder);

    std::optional<std::shared_ptr<const Panorama>> panorama_;
    float stored_scale_ = 1;
    Buffer<Rgba16f> soft_;
    Ambient ambient_{};
};

}  // namespace twinlight

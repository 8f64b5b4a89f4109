// Plans the passes that turn a sharp octahedral map into its roughness levels.
#pragma once

#include "common/frame/plan_builder.h"
#include "common/layout/ambient.h"

namespace twinlight {

Atlas source_atlas(uint side);
Atlas filtered_atlas(uint side);
Uint2 source_size(uint side);
Uint2 filtered_size(uint side);

/// `source` has level 0 of its atlas filled. The result lands in `filtered` from `first_column` on.
void plan_prefilter(PlanBuilder& builder, uint side, const Buffer<Rgba16f>& source, const Buffer<Rgba16f>& filtered,
                    uint first_column);

}  // namespace twinlight

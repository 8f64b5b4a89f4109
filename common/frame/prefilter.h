// Plans the passes that turn a sharp octahedral map into its roughness levels.
#pragma once

#include "common/frame/plan_builder.h"
#include "common/layout/ambient.h"

namespace twinlight {

Atlas source_atlas(uint side);
Atlas filtered_atlas(uint side);

inline Uint2 size_of_maps(const Atlas& atlas, uint maps = 1) { return {atlas.side + 1, atlas.rows * maps}; }

/// `source` has level 0 of each of its maps filled, and `filtered` has room for as many maps.
void plan_prefilter(PlanBuilder& builder, const Buffer<Rgba16f>& source, const Buffer<Rgba16f>& filtered);

}  // namespace twinlight

// Fits the sun's cascades to a view, so that they hold still while it moves a little or turns.
#pragma once

#include <array>

#include "common/frame/frame.h"
#include "common/layout/shadows.h"

namespace twinlight {

constexpr double kLogarithmicSplitWeight = 0.75;

/// The depths at which the slices start, and the last one's end.
std::array<double, kCascades + 1> cascade_splits(double near_depth, double shadow_distance);

/// Fills everything in `sun` that says how to read its maps, given its direction and the bounds of the casters.
void fit_cascades(const Frame& frame, const Bounds& casters, SunLight& sun);

RasterView cascade_view(const SunLight& sun, uint cascade);

}  // namespace twinlight

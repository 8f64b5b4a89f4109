// Lights a surface with the rect lights.
#pragma once

#include <span>

#include "common/layout/lighting.h"
#include "common/shading/brdf.h"

BEGIN_FORMULAS

struct NearRect {
    const LightRecord* light;
    Mask reached;  ///< The lanes that are within its range and share a layer with it.
};

void add_rect_lights(const Lighting& lighting, const Surface& surface, const Brdf& brdf,
                     std::span<const NearRect> rects, Vec3& sum);

END_FORMULAS

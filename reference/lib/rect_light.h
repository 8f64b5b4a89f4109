// Lights a surface with the rect lights.
#pragma once

#include <span>

#include "common/layout/lighting.h"
#include "common/shading/brdf.h"

BEGIN_FORMULAS

struct NearLight {
    const LightRecord* light;
    Mask reached;  ///< The lanes that are within its range and share a layer with it.
};

Vec3 rect_light(const Lighting& lighting, const Surface& surface, const Brdf& brdf, std::span<const NearLight> rects);

END_FORMULAS

// Lights a surface with one rect light.
#pragma once

#include "common/layout/lighting.h"
#include "common/shading/brdf.h"

BEGIN_FORMULAS

/// The `reached` lanes are within the light's range and share a layer with it.
void add_rect_light(const Lighting& lighting, const LightRecord& light, const Surface& surface, const Brdf& brdf,
                    Mask reached, Vec3& sum);

END_FORMULAS

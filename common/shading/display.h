// What a value of the output looks like on a screen.
#pragma once

#include "common/layout/passes/tone_map.h"
#include "common/shading/color.h"

BEGIN_FORMULAS

FORMULA Vec3 displayed(In(DisplayMapping) mapping, In(Vec3) value) {
    Vec3 color = saturate(value * mapping.scale + mapping.offset);
    if (mapping.kind == kShowNumbers) return color;
    if (mapping.kind == kShowLight) color = tone_curve(value);
    return Vec3(srgb_from_linear(color.x), srgb_from_linear(color.y), srgb_from_linear(color.z));
}

END_FORMULAS

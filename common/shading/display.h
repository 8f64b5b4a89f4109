// What a value of the output looks like on a screen.
#pragma once

#include "common/layout/passes/tone_map.h"
#include "common/math/noise.h"
#include "common/shading/color.h"

BEGIN_FORMULAS

FORMULA Vec3 displayed(In(DisplayMapping) mapping, In(Vec3) value) {
    Vec3 color = saturate(value * mapping.scale + mapping.offset);
    if (mapping.kind == kShowNumbers) return color;
    if (mapping.kind == kShowLight) color = tone_curve(value);
    return Vec3(srgb_from_linear(color.x), srgb_from_linear(color.y), srgb_from_linear(color.z));
}

/// A colour that tells neighbouring numbers apart. 0 is black.
FORMULA Vec3 color_of_id(Uint id) {
    return select(id == 0u, Vec3(0.0f), xyz(unpack_unorm8x4(scramble(id))) * 0.8f + 0.2f);
}

END_FORMULAS

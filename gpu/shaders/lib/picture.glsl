// Reads a finished picture.
#pragma once

#include "common/layout/picture.h"

// rgb: its colour. a: the share of the pixel that surfaces cover.
vec4 load_picture(const Picture picture, ivec2 pixel) {
    const float blended = picture.coverage.width > 0u ? load(picture.coverage, pixel) : 0.0f;
    return vec4(load(picture.color, pixel).rgb, load(picture.depth, pixel) < kSkyDepth ? 1.0f : blended);
}

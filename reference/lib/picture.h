// Reads a finished picture, and finds a pixel's place among pictures that lie side by side.
#pragma once

#include "common/layout/picture.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

/// rgb: its colour. a: the share of the pixel that surfaces cover.
FORMULA Vec4 load_picture(const Picture& picture, const Pixel& pixel) {
    const Real blended = picture.coverage.width > 0 ? load(picture.coverage, pixel) : Real(0.0f);
    return {xyz(load(picture.color, pixel)), select(load(picture.depth, pixel) < kSkyDepth, 1.0f, blended)};
}

FORMULA Pixel shifted(const Pixel& pixel, uint columns) {
    return {pixel.column + columns, pixel.row, pixel.column + pixel.count + columns};
}

END_FORMULAS

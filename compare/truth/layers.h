// A path-traced picture as images.
#pragma once

#include "compare/images.h"
#include "reference/truth/truth.h"

namespace twinlight {

/// The picture with its coverage, and then each layer that was traced, with its variance.
std::vector<Layer> truth_layers(const Truth& truth);

/// Through the real-time picture's tone curve.
Texels truth_display(const Truth& truth);

}  // namespace twinlight

// What several of the path tracer's tests share.
#pragma once

#include "reference/truth/truth.h"

namespace twinlight::test {

/// Of the green channel.
inline double mean_of(const TruthLayer& layer) {
    double sum = 0;
    for (const Estimate& pixel : layer) sum += pixel.mean.y;
    return sum / static_cast<double>(layer.size());
}

}  // namespace twinlight::test

// Holds pictures against the path tracer. A program that includes this links twinlight_truth.
#pragma once

#include "reference/truth/truth.h"
#include "tests/support/scenes.h"

namespace twinlight::test {

/// The stage's scene, through its pixels' centres unless `antialias` is set.
inline Truth truth_of(const Stage& stage, uint samples, uint bounces = 0, bool antialias = false) {
    return trace_truth(stage.scene,
                       {.size = stage.view.size, .samples = samples, .bounces = bounces, .antialias = antialias});
}

inline std::vector<Float4> picture_of(const TruthLayer& layer) {
    std::vector<Float4> picture;
    for (const Estimate& pixel : layer) picture.emplace_back(pixel.mean, 1);
    return picture;
}

/// Of the green channel.
inline double mean_of(const TruthLayer& layer) {
    double sum = 0;
    for (const Estimate& pixel : layer) sum += pixel.mean.y;
    return sum / static_cast<double>(layer.size());
}

/// The mean absolute difference of the green channel.
inline double mean_error(const std::vector<Float4>& picture, const TruthLayer& layer) {
    double sum = 0;
    for (std::size_t i = 0; i < layer.size(); ++i) sum += std::abs(picture[i].y - layer[i].mean.y);
    return sum / static_cast<double>(layer.size());
}

}  // namespace twinlight::test

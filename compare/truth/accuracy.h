// Holds each layer of the real-time picture against the path tracer's.
#pragma once

#include <filesystem>

#include "compare/json.h"
#include "compare/shot.h"
#include "compare/texels.h"
#include "reference/truth/truth.h"

namespace twinlight {

/// For light, each figure is of luminance and over the truth's mean. For shares from 0 to 1, each is absolute.
struct LayerError {
    double mean_absolute = 0;
    double noise = 0;  ///< The `mean_absolute` that the truth's own noise would give a perfect picture.
    double rms_beyond_noise = 0;
    double bias = 0;
};

LayerError measure_error(std::span<const Float4> real_time, const TruthLayer& truth, bool relative);

struct LayerAccuracy {
    std::string name;
    bool relative = true;
    LayerError error;
    Texels real_time;
    Texels truth;
};

/// Renders the moment of the shot's last frame on the reference, once for each layer that is not black in the truth.
/// If the truth is anti-aliased, so are these, by accumulation.
std::vector<LayerAccuracy> measure_accuracy(const Shot& shot, const Truth& truth, bool antialiased);

std::string format_accuracy(std::span<const LayerAccuracy> layers);
Json accuracy_json(std::span<const LayerAccuracy> layers);
std::filesystem::path write_accuracy_report(const std::filesystem::path& folder, std::string_view scene,
                                            std::span<const LayerAccuracy> layers);

}  // namespace twinlight

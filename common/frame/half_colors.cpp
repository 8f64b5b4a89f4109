#include "common/frame/half_colors.h"

#include <algorithm>
#include <cmath>

#include "common/math/packing.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr int kPeakExponent = 15;
constexpr std::size_t kColorsInTask = 16384;

}  // namespace

float half_scale(std::span<const Float3> colors) {
    float peak = 1e-20f;
    for (const Float3& color : colors) peak = max(peak, largest(color));
    int exponent = 0;
    std::frexp(peak, &exponent);
    return std::ldexp(1.0f, exponent - kPeakExponent);
}

std::vector<Uint2> to_halves(std::span<const Float3> colors, float scale) {
    std::vector<Uint2> texels(colors.size());
    parallel_for((colors.size() + kColorsInTask - 1) / kColorsInTask, [&, shrink = 1 / scale](std::size_t task) {
        for (std::size_t i = task * kColorsInTask; i < std::min((task + 1) * kColorsInTask, colors.size()); ++i)
            texels[i] = pack_half4({colors[i] * shrink, 1});
    });
    return texels;
}

}  // namespace twinlight

#include "common/frame/screen_inputs.h"

#include <utility>

namespace twinlight {
namespace {

/// Neighbouring pixels take neighbouring points of a sequence. Frames lie this far apart, a step that is itself well
/// spread in both the R2 and the golden sequence.
constexpr uint kNoiseIndicesInFrame = 1373;

}  // namespace

Noise ScreenInputs::noise(bool accumulated) const {
    return {.hilbert = hilbert, .first_index = accumulated ? frame.age * kNoiseIndicesInFrame : 0};
}

Reprojection reprojection_of(const View& view, const View& previous_view) {
    const Double3 travel = Double3(view.eye) - Double3(previous_view.eye);
    const auto row_along = [&](const Float3& previous_axis) {
        const Double3 axis(previous_axis);
        return Double4(dot(axis, Double3(view.right)), dot(axis, Double3(view.up)), dot(axis, Double3(view.forward)),
                       dot(axis, travel));
    };
    const Double4 depth_row = row_along(previous_view.forward);
    const Vector2<double> scale(previous_view.pixel_scale);
    const Vector2<double> offset(previous_view.pixel_offset);
    return {.x_row = Float4(row_along(previous_view.right) * scale.x + depth_row * offset.x),
            .y_row = Float4(row_along(previous_view.up) * scale.y + depth_row * offset.y),
            .depth_row = Float4(depth_row),
            .jitter = previous_view.jitter,
            .gain = view.exposure / previous_view.exposure};
}

std::vector<uint> hilbert_indices() {
    std::vector<uint> indices(std::size_t{kHilbertSide} * kHilbertSide);
    for (uint texel = 0; texel < indices.size(); ++texel) {
        uint x = texel % kHilbertSide;
        uint y = texel / kHilbertSide;
        for (uint side = kHilbertSide / 2; side > 0; side /= 2) {
            const bool right = (x & side) != 0;
            const bool lower = (y & side) != 0;
            indices[texel] += side * side * ((right ? 3u : 0u) ^ (lower ? 1u : 0u));
            if (lower) continue;
            // The curve enters and leaves the upper quadrants turned.
            if (right) {
                x = ~x;
                y = ~y;
            }
            std::swap(x, y);
        }
    }
    return indices;
}

bool is_in_motion(const Frame& frame) {
    const View& now = frame.view;
    const View& before = frame.previous_view;
    return frame.nodes_changed || frame.lights_changed || now.eye != before.eye || now.forward != before.forward ||
           now.up != before.up || now.pixel_scale != before.pixel_scale;
}

}  // namespace twinlight

#include "common/frame/view_request.h"

#include <algorithm>
#include <cmath>

#include "common/frame/camera.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

/// The first gives indirect light and reflections a picture to read, and the second a picture that has them.
constexpr uint kWarmUpFrames = 2;
/// Room for matrices that were built in floats.
constexpr double kMatrixTolerance = 1e-6;

double at(const Matrix4& matrix, int row, int column) { return matrix[column * 4 + row]; }
Double3 row_of(const Matrix4& matrix, int row) { return {at(matrix, row, 0), at(matrix, row, 1), at(matrix, row, 2)}; }

bool is_zero(std::initializer_list<double> entries) {
    return std::ranges::all_of(entries, [](double entry) { return std::abs(entry) <= kMatrixTolerance; });
}

}  // namespace

Eye eye_from_matrices(const Matrix4& view_from_world, const Matrix4& clip_from_view, ClipDepth depth) {
    const Matrix4& view = view_from_world;
    const Matrix4& clip = clip_from_view;
    if (!is_zero({length(row_of(view, 3)), at(view, 3, 3) - 1}))
        throw InputError("the view matrix's last row is not 0, 0, 0, 1; matrices are read column by column");
    const bool orthographic = is_zero({at(clip, 3, 2)});
    if (!is_zero({at(clip, 0, 1), at(clip, 1, 0), at(clip, 2, 0), at(clip, 2, 1), at(clip, 3, 0), at(clip, 3, 1)}) ||
        !(orthographic ? is_zero({at(clip, 0, 2), at(clip, 1, 2), at(clip, 3, 3) - 1})
                       : is_zero({at(clip, 0, 3), at(clip, 1, 3), at(clip, 3, 3), std::abs(at(clip, 3, 2)) - 1}))) {
        throw InputError("the projection matrix is neither a plain perspective nor a plain orthographic one");
    }

    // An orthographic matrix cannot say which way it looks, so it looks along -Z like a right-handed perspective one.
    const double ahead = orthographic || at(clip, 3, 2) < 0 ? -1 : 1;
    Eye eye{.right = row_of(view, 0), .up = row_of(view, 1), .forward = row_of(view, 2) * ahead};
    eye.eye = -(eye.right * at(view, 0, 3) + eye.up * at(view, 1, 3) + row_of(view, 2) * at(view, 2, 3));
    eye.orthographic = orthographic;
    const auto edge = [&](int row, double clip_position) {
        return (clip_position - (orthographic ? at(clip, row, 3) : at(clip, row, 2) * ahead)) / at(clip, row, row);
    };
    eye.left_edge = edge(0, -1);
    eye.right_edge = edge(0, 1);
    eye.bottom_edge = std::min(edge(1, -1), edge(1, 1));
    eye.top_edge = std::max(edge(1, -1), edge(1, 1));

    const double slope = at(clip, 2, 2) * ahead;
    const double offset = at(clip, 2, 3);
    const double least = depth == ClipDepth::kZeroToOne ? 0 : -1;
    if (orthographic) {
        eye.eye += eye.forward * (((slope > 0 ? least : 1) - offset) / slope);
    } else {
        eye.near_depth = offset / ((offset < 0 ? least : 1) - slope);
    }
    check_eye(eye);
    return eye;
}

uint accumulation_steps(const Settings& settings, uint frames) {
    return frames + (settings.screen_space ? kWarmUpFrames : 0);
}

}  // namespace twinlight

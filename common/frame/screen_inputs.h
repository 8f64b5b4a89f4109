// What the planners of the screen-space effects all work from.
#pragma once

#include "common/frame/opaque.h"
#include "common/layout/screen_space.h"

namespace twinlight {

struct ScreenInputs {
    const Frame& frame;
    const OpaqueSurfaces& surfaces;
    Reprojection reprojection;
    Buffer<R32Uint> hilbert;
    Buffer<Rgba16f> previous_color;  ///< The picture that the previous frame ended with, or no buffer.

    /// Noise that nothing averages over frames had better stand still.
    Noise noise(bool accumulated) const;
};

Reprojection reprojection_of(const View& view, const View& previous_view);

/// For Noise::hilbert, row by row.
std::vector<uint> hilbert_indices();

/// Whether the camera, an object or a light has changed since the previous frame.
bool is_in_motion(const Frame& frame);

}  // namespace twinlight

// Any buffer as colours for the screen.
#pragma once

#include "twinlight/compare.h"

namespace twinlight {

struct Preview {
    Uint2 size;
    std::vector<uint> colors;  ///< sRGB, red lowest.
    uint stride = 1;           ///< A long table is folded into rows, and shows one entry in this many.

    /// Which of the buffer's texels a place of the preview shows.
    std::size_t index_at(Uint2 place) const { return (std::size_t{place.y} * size.x + place.x) * stride; }
};

struct PreviewOptions {
    int component = -1;  ///< One channel in grey, or -1 for the first three as colour.
    bool fit = true;     ///< Stretches the values that occur over black to white.
};

/// Whole numbers and records get a colour for each value.
Preview preview_of(const Texels& texels, const PreviewOptions& options);

/// Dims the preview, and paints magenta wherever a picture-shaped buffer differs between the backends.
void overlay_differences(Preview& preview, std::span<const BufferDifference> differences);

/// Whether a buffer of that size covers the same view as the frame, at whatever resolution.
bool covers_frame(Uint2 buffer, Uint2 frame);

}  // namespace twinlight

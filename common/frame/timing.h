// What to time in a frame, and the result.
#pragma once

#include <vector>

namespace twinlight {

/// Timing passes keeps them from overlapping, so a whole frame is timed without it.
enum class Timing { kNone, kFrame, kPasses };

struct FrameTimes {
    double frame_ms = 0;          ///< With clears, uploads and barriers.
    double record_ms = 0;         ///< Host time spent recording commands for a device.
    std::vector<double> pass_ms;  ///< In the plan's order; only with Timing::kPasses.
};

}  // namespace twinlight

// Verifies one shot: every pass on its own, and every frame as an application runs it.
#pragma once

#include "compare/golden.h"
#include "compare/lockstep.h"

namespace twinlight {

struct Findings {
    std::vector<Difference> differences;  ///< The first in each buffer of each kind of pass.
    std::vector<std::string> faults;      ///< The first of each kind of pass.
    std::vector<std::string> faulty_passes;
    std::set<std::string_view> kinds_run;
    std::size_t buffers_compared = 0;
    bool blank = true;  ///< No frame showed anything.
    Golden golden;      ///< If asked for. From the reference if it ran, else from the GPU.
    Texels picture;     ///< The last frame's display buffer, from the same backend.
};

/// Runs on the reference if `reference` is set and on siblings of `device` if that is; neither keeps any buffer.
Findings verify_shot(const Shot& shot, bool reference, const GpuBackend* device, const LockstepOptions& options = {},
                     bool with_golden = false);

}  // namespace twinlight

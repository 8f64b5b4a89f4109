// The C++ reference: runs plans on the host's cores.
#pragma once

#include "common/frame/backend.h"

namespace twinlight {

/// None of these changes a bit of any result.
struct ReferenceOptions {
    int threads = 0;        ///< 0 uses every core.
    bool one_lane = false;  ///< Plain scalar code, for stepping through in a debugger. Also used without AVX2.
    bool flush_to_zero = true;
};

std::unique_ptr<Backend> make_reference_backend(const ReferenceOptions& options = {});

}  // namespace twinlight

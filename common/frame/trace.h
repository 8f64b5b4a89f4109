// What the TRACE points of a pass saw while it worked on one pixel or item.
#pragma once

#include <array>
#include <string>

#include "common/math/plain.h"

namespace twinlight {

struct TracedValue {
    std::string name;  ///< The expression, as the source has it.
    std::string file;
    uint line = 0;
    uint kind = 0;  ///< One of kTraced* in common/layout/dispatch.h.
    uint count = 0;
    std::array<uint, 4> bits{};
};

}  // namespace twinlight

#include "common/frame/frame.h"

#include <fmt/core.h>

#include <algorithm>

namespace twinlight {

void Frame::cannot_honour(std::string_view key, std::string_view reason) const {
    if (std::ranges::find(settings.overridden, key) != settings.overridden.end())
        builder.note(fmt::format("{} is off: {}", key, reason));
}

}  // namespace twinlight

#include "common/scene/limits.h"

#include <fmt/core.h>

#include "common/support/error.h"

namespace twinlight {

std::string Limit::refusal(std::uint64_t count) const {
    return fmt::format("{} {}; the limit is {}", count, what, most);
}

void Limit::check(std::uint64_t count) const {
    if (count > most) throw InputError("there are " + refusal(count));
}

std::string Interval::refusal(double value) const {
    return fmt::format("must be from {:g} to {:g}, not {:g}", least, most, value);
}

}  // namespace twinlight

// Suggestions for mistyped names.
#pragma once

#include <span>
#include <string_view>

namespace twinlight {

/// The entry of `known`, which must not be empty, that the fewest single-letter edits turn `typed` into.
std::string_view nearest_name(std::string_view typed, std::span<const std::string_view> known);

}  // namespace twinlight

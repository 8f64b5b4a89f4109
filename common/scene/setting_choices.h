// What a user interface can offer for a setting.
#pragma once

#include <string_view>
#include <vector>

namespace twinlight {

/// The words that the setting takes. Empty for one that takes any number in a range.
std::vector<std::string_view> setting_choices(std::string_view key);

}  // namespace twinlight

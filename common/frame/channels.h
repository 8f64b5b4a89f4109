// Debug channels: a frame's intermediate values, shown instead of its picture.
#pragma once

#include <span>
#include <string_view>

namespace twinlight {

/// The ordinary picture, which an empty name means too.
constexpr std::string_view kLitChannel = "lit";

/// Starts with kLitChannel.
std::span<const std::string_view> channel_names();

/// Throws InputError, with the nearest known name, for one that is not empty or among those.
void check_channel(std::string_view name);

}  // namespace twinlight

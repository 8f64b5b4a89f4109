// Reads stored texels on the host, whatever their format.
#pragma once

#include "common/layout/buffer.h"

namespace twinlight {

/// The stored bits of one channel. The channels of a record are its 32-bit words.
uint channel_bits(const Format& format, const std::byte* texel, uint channel);

/// What those bits mean: a float, a fraction of 1, or a whole number.
double channel_value(const Format& format, const std::byte* texel, uint channel);

}  // namespace twinlight

#include "common/frame/texel.h"

#include <cstring>

#include "common/math/real.h"

namespace twinlight {

uint channel_bits(const Format& format, const std::byte* texel, uint channel) {
    const std::size_t size = format.texel_bytes / format.channels;
    uint bits = 0;
    std::memcpy(&bits, texel + channel * size, size);
    return bits;
}

double channel_value(const Format& format, const std::byte* texel, uint channel) {
    const uint bits = channel_bits(format, texel, channel);
    switch (format.channel) {
    case Channel::kFloat32: return as_real(bits);
    case Channel::kFloat16: return half_value(bits);
    case Channel::kUnorm16: return bits / 65535.0;
    case Channel::kUnorm8: return bits / 255.0;
    default: return bits;
    }
}

}  // namespace twinlight

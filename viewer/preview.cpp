#include "viewer/preview.h"

#include <algorithm>
#include <cmath>
#include <cstring>

#include "common/layout/view.h"
#include "common/math/noise.h"
#include "common/math/packing.h"
#include "common/shading/color.h"
#include "common/support/hash.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kOpaque = 0xff000000u;
constexpr uint kMagenta = 0xffff00ffu;
constexpr std::size_t kMostTableEntriesShown = std::size_t{1} << 20;
constexpr uint kMostHalvings = 3;

Preview blank_preview(const Texels& texels) {
    Preview preview{.size = {std::max(texels.width, 1u), std::max(texels.height, 1u)}};
    if (texels.height == 1) {
        preview.stride = static_cast<uint>(texels.count() / kMostTableEntriesShown + 1);
        preview.size = Uint2(static_cast<uint>(std::sqrt(static_cast<double>(texels.count()) / preview.stride)) + 1);
    }
    preview.colors.assign(std::size_t{preview.size.x} * preview.size.y, kOpaque);
    return preview;
}

Float3 shown_values(const Texels& texels, std::size_t index, int component) {
    const auto value = [&](uint channel) {
        const bool exists = channel < texels.format->channels;
        return exists ? static_cast<float>(channel_value(*texels.format, texels.texel(index), channel)) : 0.0f;
    };
    if (component >= 0 || texels.format->channels == 1) return Float3(value(std::max(component, 0)));
    return {value(0), value(1), value(2)};
}

/// Least and greatest, without the sky's depth.
Float2 range_of(const Texels& texels, const Preview& preview, int component) {
    Float2 range;
    for (std::size_t index = 0; index < texels.count(); index += preview.stride) {
        const Float3 values = shown_values(texels, index, component);
        for (const float value : {values.x, values.y, values.z}) {
            if (std::abs(value) < kSkyDepth) range = {std::min(range.x, value), std::max(range.y, value)};
        }
    }
    return range.x < range.y ? range : Float2(0, 1);
}

uint color_of_bits(const Texels& texels, std::size_t index, int component) {
    const Format& format = *texels.format;
    const std::span bytes(texels.texel(index), format.texel_bytes);
    if (component >= 0) {
        const bool exists = static_cast<uint>(component) < format.channels;
        const uint bits = exists ? channel_bits(format, bytes.data(), component) : 0;
        return bits == 0 ? 0 : scramble(bits);
    }
    const bool zero = std::ranges::all_of(bytes, [](std::byte byte) { return byte == std::byte{0}; });
    return zero ? 0 : static_cast<uint>(hash_bytes(bytes));
}

}  // namespace

Preview preview_of(const Texels& texels, const PreviewOptions& options) {
    Preview preview = blank_preview(texels);
    const Channel kind = texels.format->channel;
    const bool whole = kind == Channel::kUint32 || kind == Channel::kUint16 || kind == Channel::kRecord;
    const bool bytes = kind == Channel::kUnorm8 && options.component < 0;
    const Float2 range = options.fit && !whole && !bytes ? range_of(texels, preview, options.component) : Float2(0, 1);
    const auto color_at = [&](std::size_t index) {
        if (bytes) return *reinterpret_cast<const uint*>(texels.texel(index));
        if (whole) return color_of_bits(texels, index, options.component);
        const Float3 level = (shown_values(texels, index, options.component) - range.x) * (1 / (range.y - range.x));
        if (std::isnan(level.x + level.y + level.z)) return kMagenta;
        const auto encode = [&](float x) { return range.x < 0 ? x : srgb_from_linear(saturate(x)); };
        return pack_unorm8x4({encode(level.x), encode(level.y), encode(level.z), 1});
    };
    parallel_for(preview.size.y, [&](std::size_t y) {
        for (uint x = 0; x < preview.size.x; ++x) {
            const std::size_t index = preview.index_at({x, static_cast<uint>(y)});
            if (index < texels.count()) preview.colors[y * preview.size.x + x] = color_at(index) | kOpaque;
        }
    });
    return preview;
}

bool covers_frame(Uint2 buffer, Uint2 frame) {
    for (uint halvings = 0; halvings <= kMostHalvings; ++halvings) {
        const auto near = [&](uint part, uint whole) { return part - (whole >> halvings) <= (halvings > 0 ? 1 : 0); };
        if (near(buffer.x, frame.x) && near(buffer.y, frame.y)) return true;
    }
    return false;
}

void overlay_differences(Preview& preview, std::span<const BufferDifference> differences) {
    if (differences.empty()) return;
    for (uint& color : preview.colors) color = (color >> 1 & 0x007f7f7fu) | kOpaque;
    for (const BufferDifference& difference : differences) {
        const Texels& expected = difference.reference;
        if (!covers_frame({expected.width, expected.height}, preview.size)) continue;
        for (uint y = 0; y < preview.size.y; ++y) {
            for (uint x = 0; x < preview.size.x; ++x) {
                const Uint2 place(x * expected.width / preview.size.x, y * expected.height / preview.size.y);
                if (std::memcmp(expected.texel(place), difference.gpu.texel(place), expected.format->texel_bytes) != 0)
                    preview.colors[std::size_t{y} * preview.size.x + x] = kMagenta;
            }
        }
    }
}

}  // namespace twinlight

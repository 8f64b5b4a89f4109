#include "common/scene/assets.h"

#include <algorithm>
#include <array>
#include <span>

#include "common/shading/color.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kLinearSteps = 65535;

/// Between sRGB bytes and linear light in 16 bits, so that averaging is integer arithmetic.
struct SrgbTables {
    std::array<std::uint16_t, 256> to_linear{};
    std::array<std::uint8_t, kLinearSteps + 1> from_linear{};

    SrgbTables() {
        const auto linear_at = [](float code) { return quantise(linear_from_srgb(code * kUnorm8Step), kLinearSteps); };
        for (uint code = 0; code < to_linear.size(); ++code) {
            to_linear[code] = static_cast<std::uint16_t>(linear_at(to_real(code)));
            std::fill(from_linear.begin() + linear_at(to_real(code) - 0.5f), from_linear.end(), code);
        }
    }
};

/// The source texels under one texel of the next level, and how much of each it covers. An odd size has three.
struct Footprint {
    std::array<uint, 3> weights;
    uint count;
    uint total;
};

Footprint footprint(uint index, uint source_size) {
    if (source_size == 1) return {{1}, 1, 1};
    if (source_size % 2 == 0) return {{1, 1}, 2, 2};
    const uint size = source_size / 2;
    return {{size - index, size, index + 1}, 3, source_size};
}

template <class Decode, class Encode>
void halve_row(const Image& image, Image& half, uint y, const Decode& decode, const Encode& encode) {
    const Footprint rows = footprint(y, image.height);
    for (uint x = 0; x < half.width; ++x) {
        const Footprint columns = footprint(x, image.width);
        Vector4<std::uint64_t> sum;
        for (uint j = 0; j < rows.count; ++j) {
            for (uint i = 0; i < columns.count; ++i) {
                const uint texel = image.texels[std::size_t{2 * y + j} * image.width + 2 * std::size_t{x} + i];
                sum += Vector4<std::uint64_t>(decode(texel & 0xff), decode(texel >> 8 & 0xff),
                                              decode(texel >> 16 & 0xff), texel >> 24) *
                       (std::uint64_t{rows.weights[j]} * columns.weights[i]);
            }
        }
        const std::uint64_t total = std::uint64_t{rows.total} * columns.total;
        const auto mean = [&](std::uint64_t part) {
            return static_cast<uint>(total == 4 ? (part + 2) / 4 : (part + total / 2) / total);
        };
        half.texels[std::size_t{y} * half.width + x] =
            encode(mean(sum.x)) | encode(mean(sum.y)) << 8 | encode(mean(sum.z)) << 16 | mean(sum.w) << 24;
    }
}

/// Means of two by two texels in the channels that `mask` picks, which are a byte apart. It rounds as `halve_row` does.
uint mean_of_four(const uint* above, const uint* below, uint shift, uint mask) {
    const auto part = [&](uint texel) { return texel >> shift & mask; };
    return ((part(above[0]) + part(above[1]) + part(below[0]) + part(below[1]) + 0x20002u) >> 2 & mask) << shift;
}

/// Nearly all texels are in images of even size, which need no weights.
void halve_even_row(const Image& image, Image& half, uint y, const SrgbTables& tables) {
    const uint* above = &image.texels[2 * std::size_t{y} * image.width];
    const uint* below = above + image.width;
    const auto mean_light = [&](uint shift) {
        const auto light = [&](uint texel) -> uint { return tables.to_linear[texel >> shift & 0xffu]; };
        return uint{tables.from_linear[(light(above[0]) + light(above[1]) + light(below[0]) + light(below[1]) + 2) / 4]}
               << shift;
    };
    const bool srgb = image.srgb;
    for (uint& texel : std::span(half.texels).subspan(std::size_t{y} * half.width, half.width)) {
        texel = srgb ? mean_light(0) | mean_light(8) | mean_light(16) | mean_of_four(above, below, 24, 0xffu)
                     : mean_of_four(above, below, 0, 0xff00ffu) | mean_of_four(above, below, 8, 0xff00ffu);
        above += 2;
        below += 2;
    }
}

}  // namespace

Bounds bounds_of(const Mesh& mesh) {
    Bounds bounds;
    for (const Vertex& vertex : mesh.vertices) bounds.add(Double3(vertex.position));
    return bounds;
}

Image halve(const Image& image) {
    static const SrgbTables kTables;
    Image half{
        .name = image.name, .width = max(image.width / 2, 1u), .height = max(image.height / 2, 1u), .srgb = image.srgb};
    half.texels.resize(std::size_t{half.width} * half.height);
    parallel_for(half.height, [&](std::size_t row) {
        const auto y = static_cast<uint>(row);
        if (image.width % 2 == 0 && image.height % 2 == 0) {
            halve_even_row(image, half, y, kTables);
        } else if (image.srgb) {
            halve_row(
                image, half, y, [](uint code) -> uint { return kTables.to_linear[code]; },
                [](uint light) -> uint { return kTables.from_linear[light]; });
        } else {
            halve_row(image, half, y, std::identity(), std::identity());
        }
    });
    return half;
}

}  // namespace twinlight

#include "reference/truth/textures.h"

#include <array>

#include "common/shading/texture.h"

namespace twinlight::truth {
namespace {

const std::array<float, 256> kLinearFromSrgb = []() noexcept {
    std::array<float, 256> table{};
    for (uint code = 0; code < table.size(); ++code) table[code] = linear_from_srgb(to_real(code) / 255);
    return table;
}();

}  // namespace

Texture::Texture(const TextureMap& source, const Image& image)
    : map{.u_from_uv = source.u_from_uv,
          .kind = source.kind,
          .v_from_uv = source.v_from_uv,
          .flags = (image.srgb ? kSampleSrgb : 0) | (source.second_uv ? kSampleSecondUv : 0) |
                   (source.nearest ? kSampleNearest : 0),
          .size = {image.width, image.height},
          .wrap = source.wrap},
      texels(image.texels.data()) {}

Float4 Texture::at(Float2 uv) const {
    const Float2 mapped = map_vector(map, uv) + Float2(map.u_from_uv.z, map.v_from_uv.z);
    const TexelQuad quad = texel_quad(map, wrap_coordinates(map, mapped), 0, (map.flags & kSampleNearest) != 0);
    const auto texel = [&](uint offset) {
        const uint bits = texels[offset];
        if ((map.flags & kSampleSrgb) == 0) return unpack_unorm8x4(bits);
        return Float4(kLinearFromSrgb[bits & 0xff], kLinearFromSrgb[(bits >> 8) & 0xff],
                      kLinearFromSrgb[(bits >> 16) & 0xff], to_real(bits >> 24) * kUnorm8Step);
    };
    return lerp(lerp(texel(quad.offsets.x), texel(quad.offsets.y), quad.share.x),
                lerp(texel(quad.offsets.z), texel(quad.offsets.w), quad.share.x), quad.share.y);
}

}  // namespace twinlight::truth

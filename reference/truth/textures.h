// Textures at full resolution. A pixel's many rays do the filtering that mip levels stand in for.
#pragma once

#include "common/scene/assets.h"

namespace twinlight::truth {

struct Texture {
    Texture(const TextureMap& map, const Image& image);

    /// Bilinear in linear light, or the nearest texel if the map says so. `uv` is the mesh's.
    Float4 at(Float2 uv) const;

    MapRecord map;
    const uint* texels;
};

}  // namespace twinlight::truth

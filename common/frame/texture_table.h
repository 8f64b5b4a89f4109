// The scene's images with their mip levels, in the one buffer that all views share.
#pragma once

#include "common/frame/arena.h"
#include "common/scene/scene.h"

namespace twinlight {

struct TextureEntry {
    std::shared_ptr<const Image> image;
    Uint2 size;  ///< Of the first level that max_texture_size allows.
    uint first_level = 0;
    uint level_count = 0;
    ArenaRange texels;
};

struct TextureTable {
    std::vector<TextureEntry> entries;  ///< Indexed like Scene::images.
    Buffer<R32Uint> level_offsets;
    Buffer<Rgba8> texels;
    uint max_size = 0;
    Arena arena;

    /// Uploads the images that are new. Returns whether anything changed. Throws InputError if the images do not fit.
    bool update(PlanBuilder& builder, const Scene& scene, uint max_texture_size);

    MapRecord record_of(const TextureMap& map) const;
};

}  // namespace twinlight

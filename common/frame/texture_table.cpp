#include "common/frame/texture_table.h"

#include <algorithm>

#include "common/support/error.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr std::size_t kMostTexels = 0xffff0000u;

using Levels = std::vector<std::shared_ptr<const Image>>;

Levels levels_of(std::shared_ptr<const Image> image, uint max_size) {
    Levels levels;
    for (;; image = std::make_shared<const Image>(halve(*image))) {
        const uint side = std::max(image->width, image->height);
        if (side <= max_size) levels.push_back(image);
        if (side == 1) return levels;
    }
}

}  // namespace

bool TextureTable::update(PlanBuilder& builder, const Scene& scene, uint max_texture_size) {
    if (max_size == max_texture_size && std::ranges::equal(entries, scene.images, {}, &TextureEntry::image))
        return false;
    std::vector<Levels> chains(scene.images.size());
    parallel_for(chains.size(), [&](std::size_t i) { chains[i] = levels_of(scene.images[i], max_texture_size); });

    entries.clear();
    std::vector<uint> offsets;
    std::size_t total = 0;
    for (std::size_t i = 0; i < chains.size(); ++i) {
        entries.push_back({scene.images[i],
                           {chains[i][0]->width, chains[i][0]->height},
                           static_cast<uint>(offsets.size()),
                           static_cast<uint>(chains[i].size())});
        for (const auto& level : chains[i]) {
            offsets.push_back(static_cast<uint>(total));
            total += level->texels.size();
        }
    }
    if (total > kMostTexels)
        throw InputError("the scene's textures and their mip levels exceed 16 GiB; lower max_texture_size");

    texels = builder.buffer<Rgba8>("texels", {static_cast<uint>(total), 1}, Role::kInput);
    auto offset = offsets.begin();
    for (const Levels& chain : chains) {
        for (const auto& level : chain) builder.upload(texels, *offset++, std::span(level->texels), level);
    }
    level_offsets = builder.table<R32Uint>("level_offsets", std::move(offsets));
    max_size = max_texture_size;
    return true;
}

MapRecord TextureTable::record_of(const TextureMap& map) const {
    const TextureEntry& entry = entries[map.image];
    return {.u_from_uv = map.u_from_uv,
            .kind = map.kind,
            .v_from_uv = map.v_from_uv,
            .flags = (entry.image->srgb ? kSampleSrgb : 0) | (map.second_uv ? kSampleSecondUv : 0) |
                     (map.nearest ? kSampleNearest : 0),
            .size = entry.size,
            .wrap = map.wrap,
            .first_level = entry.first_level,
            .last_level = map.mipmapped ? entry.level_count - 1 : 0};
}

}  // namespace twinlight

#include "common/frame/texture_table.h"

#include <algorithm>
#include <utility>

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
    const bool resized = std::exchange(max_size, max_texture_size) != max_texture_size;
    std::vector<std::size_t> changed;
    for (std::size_t i = 0; i < std::max(entries.size(), scene.images.size()); ++i) {
        if (!resized && i < std::min(entries.size(), scene.images.size()) && entries[i].image == scene.images[i])
            continue;
        if (i < entries.size()) arena.give_back(entries[i].texels);
        if (i < scene.images.size()) changed.push_back(i);
    }
    std::vector<Levels> chains(changed.size());
    parallel_for(chains.size(), [&](std::size_t i) { chains[i] = levels_of(scene.images[changed[i]], max_size); });

    entries.resize(scene.images.size());
    for (std::size_t i = 0; i < chains.size(); ++i) {
        std::size_t count = 0;
        for (const auto& level : chains[i]) count += level->texels.size();
        entries[changed[i]] = {.image = scene.images[changed[i]],
                               .size = {chains[i][0]->width, chains[i][0]->height},
                               .level_count = static_cast<uint>(chains[i].size()),
                               .texels = arena.take(count)};
    }
    if (arena.end() > kMostTexels)
        throw InputError("the scene's textures and their mip levels exceed 16 GiB; lower max_texture_size");

    std::vector<uint> offsets;
    for (TextureEntry& entry : entries) {
        entry.first_level = static_cast<uint>(offsets.size());
        auto offset = static_cast<uint>(entry.texels.first);
        for (uint level = 0; level < entry.level_count; ++level) {
            offsets.push_back(offset);
            offset += std::max(entry.size.x >> level, 1u) * std::max(entry.size.y >> level, 1u);
        }
    }
    texels = arena.buffer<Rgba8>(builder, "texels");
    for (std::size_t i = 0; i < chains.size(); ++i) {
        const uint* offset = &offsets[entries[changed[i]].first_level];
        for (const auto& level : chains[i]) builder.upload(texels, *offset++, std::span(level->texels), level);
    }
    level_offsets = builder.table<R32Uint>("level_offsets", std::move(offsets));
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
            .last_level = map.mipmapped ? entry.level_count - 1 : 0,
            .bundle = 1};
}

}  // namespace twinlight

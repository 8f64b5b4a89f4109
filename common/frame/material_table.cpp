#include "common/frame/material_table.h"

#include <algorithm>

namespace twinlight {

bool is_opaque(const Material& /*material*/) { return true; }

void MaterialTable::update(PlanBuilder& builder, const Scene& scene, uint max_texture_size) {
    const bool textures_changed = textures.update(builder, scene, max_texture_size);
    if (!textures_changed && revision == scene.revisions.materials) return;
    revision = scene.revisions.materials;

    std::vector<MaterialRecord> records;
    std::vector<MapRecord> maps;
    for (const Material& material : scene.materials) {
        const auto first_map = static_cast<uint>(maps.size());
        for (const TextureMap& map : material.maps) {
            if (map.kind <= kMapEmissive) maps.push_back(textures.record_of(map));
        }
        std::ranges::sort(maps.begin() + first_map, maps.end(), {}, &MapRecord::kind);
        records.push_back({.base_color = material.base_color,
                           .emissive = material.emissive,
                           .alpha_cutoff = material.alpha_cutoff,
                           .metallic = material.metallic,
                           .roughness = material.roughness,
                           .normal_scale = material.normal_scale,
                           .occlusion_strength = material.occlusion_strength,
                           .first_map = first_map,
                           .map_count = static_cast<uint>(maps.size()) - first_map,
                           .flags = material.unlit ? kMaterialUnlit : 0});
    }
    buffers = {.records = builder.table<MaterialRecord>("materials", std::move(records)),
               .maps = builder.table<MapRecord>("maps", std::move(maps)),
               .level_offsets = textures.level_offsets,
               .texels = textures.texels};
}

}  // namespace twinlight

#include "common/frame/material_table.h"

#include <algorithm>

#include "common/shading/thin_film.h"

namespace twinlight {
namespace {

/// The normal map decides the tangent frame, or else the anisotropy map, or else the plain coordinates, which are
/// added.
uint choose_tangent_map(std::vector<MapRecord>& maps, uint first_map) {
    const auto found = std::find_if(maps.begin() + first_map, maps.end(), [](const MapRecord& map) {
        return map.kind == kMapNormal || map.kind == kMapAnisotropy;
    });
    const auto index = static_cast<uint>(found - maps.begin());
    if (found == maps.end()) maps.push_back({.u_from_uv = {1, 0, 0}, .kind = kMapAnisotropy, .v_from_uv = {0, 1, 0}});
    return index;
}

bool can_follow(const MapRecord& first, const MapRecord& map) {
    return first.bundle < kMostBundledMaps && (first.flags & ~kSampleSrgb) == map.flags &&
           first.u_from_uv == map.u_from_uv && first.v_from_uv == map.v_from_uv && first.size == map.size &&
           first.wrap == map.wrap && first.last_level == map.last_level;
}

void bundle(std::span<MapRecord> maps) {
    for (std::size_t first = 0, next = 1; next < maps.size(); ++next) {
        if (can_follow(maps[first], maps[next])) {
            ++maps[first].bundle;
            maps[next].bundle = 0;
        } else {
            first = next;
        }
    }
}

}  // namespace

bool is_transmissive(const Material& material) { return material.transmission > 0 && !material.unlit; }

bool is_opaque(const Material& material) {
    return material.alpha_mode != AlphaMode::kBlend && !is_transmissive(material);
}

bool is_layered(const Material& material) {
    const Material core;
    const bool specular_maps = std::ranges::any_of(
        material.maps, [](const TextureMap& map) { return map.kind == kMapSpecular || map.kind == kMapSpecularColor; });
    const bool specular = specular_maps || material.ior != core.ior || material.specular != core.specular ||
                          material.specular_color != core.specular_color;
    const float shares = material.clearcoat + largest(material.sheen_color) + material.anisotropy +
                         material.transmission + material.diffuse_transmission + material.subsurface +
                         material.iridescence;
    return !material.unlit && (specular || shares > 0);
}

MaterialRecord make_material_record(const Material& material) {
    return {.base_color = material.base_color,
            .emissive = material.emissive,
            .alpha_cutoff = material.alpha_cutoff,
            .metallic = material.metallic,
            .roughness = material.roughness,
            .normal_scale = material.normal_scale,
            .occlusion_strength = material.occlusion_strength,
            .flags = (material.unlit ? kMaterialUnlit : 0) | (is_layered(material) ? kMaterialLayered : 0) |
                     (material.alpha_mode == AlphaMode::kBlend ? kMaterialBlended : 0)};
}

LayerRecord make_layer_record(const Material& material) {
    const Float3& kept = material.attenuation_color;
    const Float3 halvings(-log_two(max(kept.x, 1e-20f)), -log_two(max(kept.y, 1e-20f)), -log_two(max(kept.z, 1e-20f)));
    return {.reflectance = material.specular_color * reflectance_between(material.ior, 1),
            .specular = material.specular,
            .sheen = {material.sheen_color, material.sheen_roughness},
            .diffuse_transmission = {material.diffuse_transmission_color, material.diffuse_transmission},
            .subsurface = {material.subsurface_color, material.subsurface},
            .clearcoat = material.clearcoat,
            .clearcoat_roughness = material.clearcoat_roughness,
            .clearcoat_normal_scale = material.clearcoat_normal_scale,
            .anisotropy = material.anisotropy,
            .anisotropy_direction = circle_point(material.anisotropy_rotation * kInverseTwoPi),
            .film_thickness = material.iridescence_thickness,
            .iridescence = material.iridescence,
            .film_ior = material.iridescence_ior,
            .transmission = is_transmissive(material) ? material.transmission : 0,
            .thickness = material.thickness,
            .absorption = material.attenuation_distance > 0 ? halvings * (1 / max(material.attenuation_distance, 1e-9f))
                                                            : Float3(),
            .ior = material.ior};
}

void MaterialTable::update(PlanBuilder& builder, const Scene& scene, uint max_texture_size) {
    const bool textures_changed = textures.update(builder, scene, max_texture_size);
    if (!textures_changed && revision == scene.revisions.materials) return;
    revision = scene.revisions.materials;

    std::vector<MaterialRecord> records;
    std::vector<LayerRecord> layers;
    std::vector<MapRecord> maps;
    for (const Material& material : scene.materials) {
        const auto first_map = static_cast<uint>(maps.size());
        for (const TextureMap& map : material.maps) maps.push_back(textures.record_of(map));
        const auto core_maps = static_cast<uint>(
            std::ranges::count_if(material.maps, [](const TextureMap& map) { return map.kind <= kMapEmissive; }));
        std::ranges::sort(maps.begin() + first_map, maps.end(), {}, &MapRecord::kind);
        bundle(std::span(maps).subspan(first_map, core_maps));
        MaterialRecord& record = records.emplace_back(make_material_record(material));
        record.first_map = first_map;
        record.map_count = core_maps;
        record.layer_map_count = static_cast<uint>(material.maps.size()) - core_maps;
        layers.push_back(make_layer_record(material));
        if (material.anisotropy > 0) layers.back().tangent_map = choose_tangent_map(maps, first_map);
    }
    buffers = {.records = builder.table<MaterialRecord>("materials", std::move(records)),
               .layers = builder.table<LayerRecord>("material_layers", std::move(layers)),
               .maps = builder.table<MapRecord>("maps", std::move(maps)),
               .level_offsets = textures.level_offsets,
               .texels = textures.texels};
}

}  // namespace twinlight

#include "scenes/import/scene_file/materials.h"

#include <algorithm>

#include "scenes/files.h"
#include "scenes/import/scene_file/values.h"

namespace twinlight::scene_file {
namespace {

/// In the order of the map kinds.
constexpr std::array<std::string_view, kMapKinds> kMapKeys = {"base_color_texture",
                                                              "metallic_roughness_texture",
                                                              "normal_texture",
                                                              "occlusion_texture",
                                                              "emissive_texture",
                                                              "specular_texture",
                                                              "specular_color_texture",
                                                              "clearcoat_texture",
                                                              "clearcoat_roughness_texture",
                                                              "clearcoat_normal_texture",
                                                              "sheen_color_texture",
                                                              "sheen_roughness_texture",
                                                              "anisotropy_texture",
                                                              "transmission_texture",
                                                              "thickness_texture",
                                                              "diffuse_transmission_texture",
                                                              "diffuse_transmission_color_texture",
                                                              "iridescence_texture",
                                                              "iridescence_thickness_texture"};

std::vector<std::string_view> material_keys() {
    std::vector<std::string_view> keys;
    const Material material;
    for_each_value(material, [&](const char* name, const auto& /*value*/, const Interval& /*interval*/) {
        keys.emplace_back(name);
    });
    keys.insert(keys.end(), {"alpha_mode", "double_sided", "unlit", "emissive_strength", "uv_scale",
                             "anisotropy_strength", "iridescence_thickness_minimum", "iridescence_thickness_maximum"});
    keys.insert(keys.end(), kMapKeys.begin(), kMapKeys.end());
    return keys;
}

void read_value(const DocumentField& field, auto& value, const Interval& interval) { field.read(value, interval); }

/// Alpha may be left out.
void read_value(const DocumentField& field, Float4& color, const Interval& interval) {
    if (field.is(DocumentField::Kind::kList) && field.size() == 4) return field.read(color, interval);
    Float3 rgb(color.x, color.y, color.z);
    field.read(rgb, interval);
    color = {rgb, color.w};
}

}  // namespace

Materials::Materials(const DocumentField& tables, std::filesystem::path folder, Assembly& assembly)
    : folder_(std::move(folder)),
      assembly_(assembly),
      names_(tables.keys()),
      first_(static_cast<uint>(assembly.scene.materials.size())) {
    std::ranges::sort(names_);
    for (const std::string_view name : names_) add(tables[name], name);
}

uint Materials::choose(const DocumentField& field) {
    if (field.is(DocumentField::Kind::kTable)) return add(field, "");
    if (!field) return default_ = default_ == kNone ? add(field, "default") : default_;
    const auto found = std::ranges::lower_bound(names_, field.text());
    const bool known = found != names_.end() && *found == field.text();
    return first_ + (known ? static_cast<uint>(found - names_.begin()) : field.choice(names_));
}

uint Materials::add(const DocumentField& table, std::string_view name) {
    static const std::vector<std::string_view> kKeys = material_keys();
    table.allow(kKeys);
    Material material{.name = std::string(name)};
    // With a texture, these factors default to passing it through.
    if (table[kMapKeys[kMapMetallicRoughness]]) material.metallic = material.roughness = 1;
    if (table[kMapKeys[kMapEmissive]]) material.emissive = Float3(1);
    for_each_value(material, [&](const char* key, auto& value, const Interval& interval) {
        read_value(table[key], value, interval);
    });
    table["anisotropy_strength"].read(material.anisotropy, kFraction);
    table["iridescence_thickness_minimum"].read(material.iridescence_thickness.x, kNonNegative);
    table["iridescence_thickness_maximum"].read(material.iridescence_thickness.y, kNonNegative);
    if (material.base_color.w < 1 && !table["alpha_mode"])
        assembly_.warn(table["base_color"], "has an alpha, which has no effect unless alpha_mode is 'blend' or 'mask'");
    material.emissive *= static_cast<float>(table["emissive_strength"].number_or(1, kNonNegative));
    if (const DocumentField mode = table["alpha_mode"])
        material.alpha_mode =
            static_cast<AlphaMode>(mode.choice({"opaque", "mask", "blend", "OPAQUE", "MASK", "BLEND"}) % 3);
    material.double_sided = table["double_sided"].flag_or(false);
    material.unlit = table["unlit"].flag_or(false);
    Float2 uv_scale(1);
    read_uniform(table["uv_scale"], uv_scale, kAnyValue);
    for (uint kind = 0; kind < kMapKinds; ++kind) {
        if (const DocumentField map = table[kMapKeys[kind]]) material.maps.push_back(read_map(map, kind, uv_scale));
    }
    return append(assembly_.scene.materials, std::move(material));
}

TextureMap Materials::read_map(const DocumentField& field, uint kind, const Float2& uv_scale) {
    TextureMap map{.kind = kind};
    Float2 scale = uv_scale;
    Float2 offset;
    double degrees = 0;
    const bool detailed = field.is(DocumentField::Kind::kTable);
    if (detailed) {
        field.allow({"file", "scale", "offset", "rotation_degrees", "wrap", "nearest", "mipmapped"});
        read_uniform(field["scale"], scale, kAnyValue);
        field["offset"].read(offset);
        field["rotation_degrees"].read(degrees);
        if (field["wrap"]) map.wrap = Uint2(field["wrap"].choice({"repeat", "clamp", "mirror"}));
        map.nearest = field["nearest"].flag_or(false);
        map.mipmapped = field["mipmapped"].flag_or(true);
    }
    set_uv_transform(map, scale, degrees / 360, offset);

    const DocumentField name = detailed ? field["file"] : field;
    const std::filesystem::path path = read_path(name, folder_);
    auto& file = files_[path];
    if (!file) {
        file = std::make_shared<const ImageFile>(
            ImageFile{path.filename().string(), blaming(name, [&] { return read_file(path); }), name});
    }
    map.image = assembly_.use_image(file, kind);
    return map;
}

}  // namespace twinlight::scene_file

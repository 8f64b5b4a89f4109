#include "scenes/import/gltf/material.h"

#include <algorithm>
#include <numbers>

namespace twinlight::gltf {
namespace {

/// Exporters write the largest float for "infinite".
constexpr Interval kAnyFactor{-1e300, 1e300};
/// Of a dielectric with the default index of refraction, seen head on.
constexpr float kDefaultReflectance = 0.04f;

uint wrap_of(const DocumentField& mode) {
    enum Wrap : uint { kRepeat = 10497, kClampToEdge = 33071, kMirroredRepeat = 33648 };
    if (!mode) return kWrapRepeat;
    switch (mode.whole(0, kNone)) {
    case kRepeat: return kWrapRepeat;
    case kClampToEdge: return kWrapClamp;
    case kMirroredRepeat: return kWrapMirror;
    default: mode.fail("is not a wrap mode of glTF");
    }
}

void read_sampler(const DocumentField& sampler, TextureMap& map) {
    constexpr double kNearest = 9728;
    constexpr double kLinear = 9729;
    map.wrap = {wrap_of(sampler["wrapS"]), wrap_of(sampler["wrapT"])};
    map.nearest = sampler["magFilter"].number_or(kLinear) == kNearest;
    const double minify = sampler["minFilter"].number_or(0);
    map.mipmapped = minify != kNearest && minify != kLinear;
}

class MaterialReader {
public:
    MaterialReader(File& file, Assembly& assembly) : file_(file), assembly_(assembly) {}

    Material read(const DocumentField& source) {
        const DocumentField extensions = source["extensions"];
        m_.name = source["name"].text_or("");
        m_.unlit = static_cast<bool>(extensions["KHR_materials_unlit"]);
        m_.double_sided = source["doubleSided"].flag_or(false);
        if (source["alphaMode"])
            m_.alpha_mode = static_cast<AlphaMode>(source["alphaMode"].choice({"OPAQUE", "MASK", "BLEND"}));
        source["alphaCutoff"].read(m_.alpha_cutoff);
        if (const DocumentField glossy = extensions["KHR_materials_pbrSpecularGlossiness"]) {
            read_specular_glossiness(glossy);
        } else {
            read_metallic_roughness(source["pbrMetallicRoughness"]);
        }
        if (!m_.unlit) {
            read_details(source);
            read_reflection_layers(extensions);
            read_transmission(extensions);
        }
        for_each_value(m_, [](const char* /*name*/, auto& value, const Interval& interval) {
            for_each_component(
                value, [&](float& x) { x = static_cast<float>(std::clamp<double>(x, interval.least, interval.most)); });
        });
        std::ranges::sort(m_.maps, {}, &TextureMap::kind);
        return std::move(m_);
    }

private:
    /// Null, with a warning, if the texture has no image that can be decoded.
    std::shared_ptr<const ImageFile> image_of(const DocumentField& texture) {
        const DocumentField webp = texture["extensions"]["EXT_texture_webp"]["source"];
        const DocumentField source = webp ? webp : texture["source"];
        auto image = source ? file_.image(file_.at("images", source)) : nullptr;
        if (image && !image->bytes.starts_with("\xabKTX")) return image;
        const bool ktx = image || texture["extensions"]["KHR_texture_basisu"];
        assembly_.warn(
            texture, ktx ? "has only a KTX2 image and is left out" : "has no PNG, JPEG or WebP image and is left out");
        return nullptr;
    }

    /// Returns whether a map was added.
    bool add_map(uint kind, const DocumentField& info, std::optional<float> glossiness = {}) {
        if (!info) return false;
        const DocumentField texture = file_.at("textures", info["index"]);
        const auto image = image_of(texture);
        if (!image) return false;
        const DocumentField transform = info["extensions"]["KHR_texture_transform"];
        const DocumentField set = transform["texCoord"] ? transform["texCoord"] : info["texCoord"];
        if (set && set.whole(0, kNone) > 1) {
            assembly_.warn(info, "uses a third set of texture coordinates and is left out");
            return false;
        }
        TextureMap map{
            .kind = kind,
            .image = glossiness ? assembly_.use_glossiness(image, *glossiness) : assembly_.use_image(image, kind),
            .second_uv = set.number_or(0) == 1};
        if (texture["sampler"]) read_sampler(file_.at("samplers", texture["sampler"]), map);
        Float2 scale(1);
        Float2 offset;
        transform["scale"].read(scale);
        transform["offset"].read(offset);
        set_uv_transform(map, scale, transform["rotation"].number_or(0) / (2 * std::numbers::pi), offset);
        m_.maps.push_back(map);
        return true;
    }

    /// The common pair NAMEFactor and NAMETexture.
    void read_pair(const DocumentField& owner, const std::string& name, auto& factor, uint kind) {
        if (!owner) return;
        owner[name + "Factor"].read(factor);
        add_map(kind, owner[name + "Texture"]);
    }

    void read_metallic_roughness(const DocumentField& pbr) {
        read_pair(pbr, "baseColor", m_.base_color, kMapBaseColor);
        m_.metallic = static_cast<float>(pbr["metallicFactor"].number_or(1));
        m_.roughness = static_cast<float>(pbr["roughnessFactor"].number_or(1));
        if (!m_.unlit) add_map(kMapMetallicRoughness, pbr["metallicRoughnessTexture"]);
    }

    /// A dielectric whose specular colour scales its reflectance to the one given is the same surface.
    void read_specular_glossiness(const DocumentField& glossy) {
        read_pair(glossy, "diffuse", m_.base_color, kMapBaseColor);
        glossy["specularFactor"].read(m_.specular_color);
        m_.specular_color *= 1 / kDefaultReflectance;
        const auto glossiness = static_cast<float>(std::clamp(glossy["glossinessFactor"].number_or(1), 0.0, 1.0));
        const DocumentField texture = glossy["specularGlossinessTexture"];
        add_map(kMapSpecularColor, texture);
        m_.roughness = add_map(kMapMetallicRoughness, texture, glossiness) ? 1 : 1 - glossiness;
    }

    void read_details(const DocumentField& source) {
        add_map(kMapNormal, source["normalTexture"]);
        source["normalTexture"]["scale"].read(m_.normal_scale);
        add_map(kMapOcclusion, source["occlusionTexture"]);
        source["occlusionTexture"]["strength"].read(m_.occlusion_strength);
        // Without the texture that masks it, the whole surface would glow.
        if (source["emissiveTexture"] && !add_map(kMapEmissive, source["emissiveTexture"])) return;
        source["emissiveFactor"].read(m_.emissive);
        m_.emissive *= static_cast<float>(
            source["extensions"]["KHR_materials_emissive_strength"]["emissiveStrength"].number_or(1));
    }

    void read_reflection_layers(const DocumentField& extensions) {
        if (!extensions["KHR_materials_pbrSpecularGlossiness"]) {
            extensions["KHR_materials_ior"]["ior"].read(m_.ior);
            // Zero stands for infinity.
            if (m_.ior == 0) m_.ior = static_cast<float>(kRefractiveIndex.most);
            const DocumentField specular = extensions["KHR_materials_specular"];
            read_pair(specular, "specular", m_.specular, kMapSpecular);
            read_pair(specular, "specularColor", m_.specular_color, kMapSpecularColor);
        }
        const DocumentField coat = extensions["KHR_materials_clearcoat"];
        read_pair(coat, "clearcoat", m_.clearcoat, kMapClearcoat);
        read_pair(coat, "clearcoatRoughness", m_.clearcoat_roughness, kMapClearcoatRoughness);
        add_map(kMapClearcoatNormal, coat["clearcoatNormalTexture"]);
        coat["clearcoatNormalTexture"]["scale"].read(m_.clearcoat_normal_scale);

        const DocumentField sheen = extensions["KHR_materials_sheen"];
        read_pair(sheen, "sheenColor", m_.sheen_color, kMapSheenColor);
        read_pair(sheen, "sheenRoughness", m_.sheen_roughness, kMapSheenRoughness);

        const DocumentField anisotropy = extensions["KHR_materials_anisotropy"];
        anisotropy["anisotropyStrength"].read(m_.anisotropy);
        anisotropy["anisotropyRotation"].read(m_.anisotropy_rotation);
        add_map(kMapAnisotropy, anisotropy["anisotropyTexture"]);

        const DocumentField film = extensions["KHR_materials_iridescence"];
        read_pair(film, "iridescence", m_.iridescence, kMapIridescence);
        film["iridescenceIor"].read(m_.iridescence_ior);
        film["iridescenceThicknessMinimum"].read(m_.iridescence_thickness.x);
        film["iridescenceThicknessMaximum"].read(m_.iridescence_thickness.y);
        add_map(kMapIridescenceThickness, film["iridescenceThicknessTexture"]);
    }

    void read_transmission(const DocumentField& extensions) {
        read_pair(extensions["KHR_materials_transmission"], "transmission", m_.transmission, kMapTransmission);

        const DocumentField volume = extensions["KHR_materials_volume"];
        read_pair(volume, "thickness", m_.thickness, kMapThickness);
        volume["attenuationColor"].read(m_.attenuation_color);
        const double distance = volume["attenuationDistance"].number_or(0, kAnyFactor);
        m_.attenuation_distance = kNonNegative.holds(distance) ? static_cast<float>(distance) : 0;

        const DocumentField diffuse = extensions["KHR_materials_diffuse_transmission"];
        read_pair(diffuse, "diffuseTransmission", m_.diffuse_transmission, kMapDiffuseTransmission);
        read_pair(diffuse, "diffuseTransmissionColor", m_.diffuse_transmission_color, kMapDiffuseTransmissionColor);
    }

    File& file_;
    Assembly& assembly_;
    Material m_;
};

}  // namespace

Material read_material(File& file, const DocumentField& material, Assembly& assembly) {
    return MaterialReader(file, assembly).read(material);
}

}  // namespace twinlight::gltf

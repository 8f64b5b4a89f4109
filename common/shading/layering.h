// What glTF's material extensions say about one point, and its way into and out of the G-buffer.
#pragma once

#include "common/shading/ggx.h"
#include "common/shading/material.h"
#include "common/shading/surface.h"

BEGIN_FORMULAS

/// Members are those of LayerRecord, after its textures. Directions are in world space.
struct Layering {
    Vec3 reflectance;
    Real specular;
    Vec4 sheen;
    Vec4 diffuse_transmission;
    Vec4 subsurface;
    Real clearcoat;
    Real clearcoat_roughness;
    Vec3 clearcoat_normal;
    Real anisotropy;
    Vec3 tangent;  // In tangent space until with_tangent_frame().
    Real iridescence;
    Real film_ior;
    Real film_thickness;
    Real transmission;
    Real thickness;
};

/// `normal` is the mesh's: a clearcoat ignores the base's normal map.
FORMULA Layering untextured_layering(In(LayerRecord) record, In(Vec3) normal) {
    Layering layering;
    layering.reflectance = record.reflectance;
    layering.specular = record.specular;
    layering.sheen = record.sheen;
    layering.diffuse_transmission = record.diffuse_transmission;
    layering.subsurface = record.subsurface;
    layering.clearcoat = record.clearcoat;
    layering.clearcoat_roughness = record.clearcoat_roughness;
    layering.clearcoat_normal = normal;
    layering.anisotropy = record.anisotropy;
    layering.tangent = Vec3(Vec2(record.anisotropy_direction), 0.0f);
    layering.iridescence = record.iridescence;
    layering.film_ior = record.film_ior;
    layering.film_thickness = record.film_thickness.y;
    layering.transmission = record.transmission;
    layering.thickness = record.thickness;
    return layering;
}

/// For every kind of a layer's map but the clearcoat's normals, which need a tangent frame.
FORMULA Layering with_layer_map(In(Layering) before, In(LayerRecord) record, uint kind, In(Vec4) texel) {
    Layering after = before;
    if (kind == kMapSpecular) after.specular *= texel.w;
    if (kind == kMapSpecularColor) after.reflectance *= xyz(texel);
    if (kind == kMapClearcoat) after.clearcoat *= texel.x;
    if (kind == kMapClearcoatRoughness) after.clearcoat_roughness *= texel.y;
    if (kind == kMapSheenColor) after.sheen *= Vec4(xyz(texel), 1.0f);
    if (kind == kMapSheenRoughness) after.sheen.w *= texel.w;
    if (kind == kMapAnisotropy) {
        const Vec2 turn = xy(texel) * 2.0f - 1.0f;
        after.tangent = before.tangent * turn.x + Vec3(-before.tangent.y, before.tangent.x, 0.0f) * turn.y;
        after.anisotropy *= texel.z;
    }
    if (kind == kMapTransmission) after.transmission *= texel.x;
    if (kind == kMapThickness) after.thickness *= texel.y;
    if (kind == kMapDiffuseTransmission) after.diffuse_transmission.w *= texel.w;
    if (kind == kMapDiffuseTransmissionColor) after.diffuse_transmission *= Vec4(xyz(texel), 1.0f);
    if (kind == kMapIridescence) after.iridescence *= texel.x;
    if (kind == kMapIridescenceThickness)
        after.film_thickness = lerp(record.film_thickness.x, record.film_thickness.y, texel.y);
    return after;
}

FORMULA Layering with_tangent_frame(In(Layering) before, In(Basis) frame) {
    Layering after = before;
    after.tangent = out_of_basis(frame, before.tangent);
    return after;
}

/// The share of a surface's own glow that gets out through its clearcoat.
FORMULA Real glow_through_clearcoat(In(Layering) layering, In(Vec3) outgoing) {
    const Real fresnel = lerp(kDielectricF0, 1.0f, grazing_share(dot3(layering.clearcoat_normal, outgoing)));
    return 1.0f - layering.clearcoat * fresnel;
}

/// Colours are stored as their roots, which spends the codes where the eye needs them, and gives 0.04 a code of its
/// own.
FORMULA Uint pack_tint(In(Vec4) tint) { return pack_unorm8x4(Vec4(root(tint.x), root(tint.y), root(tint.z), tint.w)); }

FORMULA Vec4 unpack_tint(Uint bits) {
    const Vec4 stored = unpack_unorm8x4(bits);
    return Vec4(xyz(stored) * xyz(stored), stored.w);
}

/// Leaves out the thickness. Bit 0 of the tangent says that there are layers.
FORMULA PackedLayering pack_layering(In(Layering) layering) {
    const Vec4 shares =
        Vec4(layering.clearcoat, layering.clearcoat_roughness, layering.anisotropy, layering.iridescence);
    PackedLayering stored;
    stored.coats = Uvec4(pack_unorm8x4(shares), pack_direction(layering.clearcoat_normal), pack_tint(layering.sheen),
                         pack_half2(Vec2(layering.film_ior, layering.film_thickness)));
    stored.body = Uvec4(pack_direction(layering.tangent) | 1u, pack_tint(Vec4(layering.reflectance, layering.specular)),
                        pack_tint(layering.diffuse_transmission), pack_tint(layering.subsurface));
    stored.transmission = layering.transmission;
    return stored;
}

FORMULA Mask has_layers(In(PackedLayering) stored) { return stored.body.x != 0u; }

FORMULA Layering unpack_layering(In(PackedLayering) stored) {
    const Vec4 shares = unpack_unorm8x4(stored.coats.x);
    const Vec2 film = unpack_half2(stored.coats.w);
    const Vec4 specular = unpack_tint(stored.body.y);
    Layering layering;
    layering.reflectance = xyz(specular);
    layering.specular = specular.w;
    layering.sheen = unpack_tint(stored.coats.z);
    layering.diffuse_transmission = unpack_tint(stored.body.z);
    layering.subsurface = unpack_tint(stored.body.w);
    layering.clearcoat = shares.x;
    layering.clearcoat_roughness = shares.y;
    layering.clearcoat_normal = unpack_direction(stored.coats.y);
    layering.anisotropy = shares.z;
    layering.tangent = unpack_loose_direction(stored.body.x & 0xfffffffeu);
    layering.iridescence = shares.w;
    layering.film_ior = film.x;
    layering.film_thickness = film.y;
    layering.transmission = stored.transmission;
    layering.thickness = 0.0f;
    return layering;
}

END_FORMULAS

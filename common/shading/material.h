// From a triangle, a material and its texels to what the surface is like at one point.
#pragma once

#include "common/shading/texture.h"

BEGIN_FORMULAS

struct Corner {
    Vec3 position;
    Uint normal;
    Vec2 uv;
    Uint tangent;
    Uint color;
    Vec2 second_uv;
};

struct Triangle {
    Corner a;
    Corner b;
    Corner c;
};

struct Appearance {
    Vec4 base_color;
    Vec3 emissive;
    Real metallic;
    Real roughness;
    Real occlusion;
    Vec3 normal;  // In world space, of unit length.
};

/// The transform's cofactor matrix times a normal: what keeps it perpendicular, reversed if the transform mirrors.
FORMULA Vec3 transform_normal(In(Affine) m, In(Vec3) n) {
    const Vec3 x = xyz(m.x);
    const Vec3 y = xyz(m.y);
    const Vec3 z = xyz(m.z);
    return Vec3(dot3(cross3(y, z), n), dot3(cross3(z, x), n), dot3(cross3(x, y), n));
}

/// A triangle's directions at a point, in world space and turned to the side from which it is seen.
struct Orientation {
    Vec3 edge_ab;
    Vec3 edge_ac;
    Vec3 geometric_normal;
    Vec3 normal;
    Real side;  // -1 when seen from behind.
};

FORMULA Orientation orient(In(Instance) instance, In(Triangle) triangle, In(Vec3) weights, In(Vec3) outgoing) {
    const float winding = (instance.flags & kInstanceMirrored) != 0u ? -1.0f : 1.0f;
    Orientation result;
    result.edge_ab = transform_vector(instance.world_from_object, triangle.b.position - triangle.a.position);
    result.edge_ac = transform_vector(instance.world_from_object, triangle.c.position - triangle.a.position);
    const Vec3 front = unit(rescale(cross3(result.edge_ab, result.edge_ac))) * winding;
    result.side = select((instance.flags & kInstanceDoubleSided) != 0u, sign_of(dot3(front, outgoing)), 1.0f);
    result.geometric_normal = front * result.side;
    result.normal = result.geometric_normal;
    if ((instance.flags & kInstanceFlat) == 0u) {
        const Vec3 local = interpolate(weights, unpack_direction(triangle.a.normal),
                                       unpack_direction(triangle.b.normal), unpack_direction(triangle.c.normal));
        result.normal = unit(rescale(transform_normal(instance.world_from_object, local))) * (result.side * winding);
    }
    return result;
}

/// The frame that a map's tangent-space vectors are in: X along +u, Y up the image, Z the normal.
FORMULA Basis tangent_frame(In(Instance) instance, In(Triangle) triangle, In(Vec3) weights, In(Orientation) orientation,
                            In(MapRecord) map) {
    const Vec3 normal = orientation.normal * orientation.side;
    Vec3 along_u;
    Real handedness;
    if ((instance.flags & kInstanceHasTangents) != 0u) {
        const Vec3 local = interpolate(weights, unpack_direction(triangle.a.tangent & 0xfffffffeu),
                                       unpack_direction(triangle.b.tangent & 0xfffffffeu),
                                       unpack_direction(triangle.c.tangent & 0xfffffffeu));
        along_u = transform_vector(instance.world_from_object, local);
        handedness =
            select(((triangle.a.tangent & 1u) != 0u) != ((instance.flags & kInstanceMirrored) != 0u), -1.0f, 1.0f);
    } else {
        const bool second = (map.flags & kSampleSecondUv) != 0u;
        const Vec2 ab =
            map_vector(map, select(second, triangle.b.second_uv - triangle.a.second_uv, triangle.b.uv - triangle.a.uv));
        const Vec2 ac =
            map_vector(map, select(second, triangle.c.second_uv - triangle.a.second_uv, triangle.c.uv - triangle.a.uv));
        const Real uv_winding = sign_of(cross2(ab, ac));
        along_u = (orientation.edge_ab * ac.y - orientation.edge_ac * ab.y) * uv_winding;
        // v grows down the image, so an unmirrored map winds against the triangle.
        handedness = select((instance.flags & kInstanceMirrored) != 0u, uv_winding, -uv_winding);
    }
    const Vec3 tangent = unit(rescale(along_u - normal * dot3(normal, along_u)));
    Basis frame;
    frame.x = tangent * orientation.side;
    frame.y = cross3(normal, tangent) * (handedness * orientation.side);
    frame.z = orientation.normal;
    return frame;
}

FORMULA Vec3 mapped_normal(In(Basis) frame, In(Vec4) texel, float scale) {
    const Vec3 v = xyz(texel) * 2.0f - 1.0f;
    return unit(out_of_basis(frame, Vec3(v.x * scale, v.y * scale, max(v.z, 0.001f))));
}

FORMULA Vec4 vertex_color(In(Instance) instance, In(Triangle) triangle, In(Vec3) weights) {
    if ((instance.flags & kInstanceHasColors) == 0u) return Vec4(1.0f);
    return interpolate(weights, bytes_of(triangle.a.color), bytes_of(triangle.b.color), bytes_of(triangle.c.color)) *
           kUnorm8Step;
}

FORMULA Coordinates map_coordinates(In(MapRecord) map, In(Triangle) triangle, In(Barycentrics) at) {
    if ((map.flags & kSampleSecondUv) != 0u)
        return coordinates_at(at, triangle.a.second_uv, triangle.b.second_uv, triangle.c.second_uv);
    return coordinates_at(at, triangle.a.uv, triangle.b.uv, triangle.c.uv);
}

FORMULA Appearance untextured(In(MaterialRecord) material, In(Vec4) color, In(Vec3) normal) {
    Appearance appearance;
    appearance.base_color = color * material.base_color;
    appearance.emissive = material.emissive;
    appearance.metallic = material.metallic;
    appearance.roughness = material.roughness;
    appearance.occlusion = 1.0f;
    appearance.normal = normal;
    return appearance;
}

/// For every kind of map but those of normals, which need a tangent frame.
FORMULA Appearance with_map(In(Appearance) before, In(MaterialRecord) material, uint kind, In(Vec4) texel) {
    Appearance after = before;
    if (kind == kMapBaseColor) after.base_color = before.base_color * texel;
    if (kind == kMapMetallicRoughness) {
        after.roughness = before.roughness * texel.y;
        after.metallic = before.metallic * texel.z;
    }
    if (kind == kMapOcclusion) after.occlusion = lerp(1.0f, texel.x, material.occlusion_strength);
    if (kind == kMapEmissive) after.emissive = before.emissive * xyz(texel);
    return after;
}

END_FORMULAS

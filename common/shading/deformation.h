// Morphing and linear blend skinning of one vertex, as glTF defines them.
#pragma once

#include "common/layout/deformation.h"
#include "common/math/packing.h"

BEGIN_FORMULAS

/// Its directions are not of unit length.
struct PosedVertex {
    Vec3 position;
    Vec3 normal;
    Vec3 tangent;
};

/// The rows of a joint's matrix, or of a weighted sum of them.
struct Joint {
    Vec4 x;
    Vec4 y;
    Vec4 z;
};

FORMULA PosedVertex at_rest(In(Vec3) position, Uint normal, Uint tangent) {
    PosedVertex vertex;
    vertex.position = position;
    vertex.normal = unpack_direction(normal);
    vertex.tangent = unpack_direction(tangent & 0xfffffffeu);
    return vertex;
}

FORMULA PosedVertex morphed(In(PosedVertex) before, In(PosedVertex) offset, Real weight) {
    PosedVertex after;
    after.position = before.position + offset.position * weight;
    after.normal = before.normal + offset.normal * weight;
    after.tangent = before.tangent + offset.tangent * weight;
    return after;
}

FORMULA Joint blend_joints(In(Joint) a, In(Joint) b, In(Joint) c, In(Joint) d, In(Vec4) weights) {
    Joint blend;
    blend.x = a.x * weights.x + b.x * weights.y + c.x * weights.z + d.x * weights.w;
    blend.y = a.y * weights.x + b.y * weights.y + c.y * weights.z + d.y * weights.w;
    blend.z = a.z * weights.x + b.z * weights.y + c.z * weights.z + d.z * weights.w;
    return blend;
}

/// The normal takes the cofactor matrix, so it stays perpendicular where joints stretch unevenly.
FORMULA PosedVertex skinned(In(PosedVertex) before, In(Joint) joint) {
    const Vec3 x = xyz(joint.x);
    const Vec3 y = xyz(joint.y);
    const Vec3 z = xyz(joint.z);
    PosedVertex after;
    after.position = Vec3(apply_row(joint.x, before.position), apply_row(joint.y, before.position),
                          apply_row(joint.z, before.position));
    after.normal = rescale(
        Vec3(dot3(cross3(y, z), before.normal), dot3(cross3(z, x), before.normal), dot3(cross3(x, y), before.normal)));
    after.tangent = rescale(Vec3(dot3(x, before.tangent), dot3(y, before.tangent), dot3(z, before.tangent)));
    return after;
}

/// The first four words of a Vertex.
FORMULA Uvec4 pack_position_and_normal(In(PosedVertex) vertex) {
    return Uvec4(pack_float(vertex.position.x), pack_float(vertex.position.y), pack_float(vertex.position.z),
                 pack_direction(vertex.normal));
}

/// Keeps the handedness that the tangent had at rest.
FORMULA Uint pack_posed_tangent(In(PosedVertex) vertex, Uint rest_tangent) {
    return pack_tangent(vertex.tangent, 1.0f) | (rest_tangent & 1u);
}

END_FORMULAS

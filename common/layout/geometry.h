// Meshes and their instances as the passes see them.
#pragma once

#include "common/layout/buffer.h"

BEGIN_LAYOUT

struct Vertex {
    Float3 position;
    uint normal;  // pack_direction
    Float2 uv;
    uint tangent;  // pack_tangent
    uint color;    // Linear RGBA, a byte each.
};
RECORD_BUFFER(Vertex)

/// The rows of a 3 x 4 matrix.
struct Affine {
    Float4 x;
    Float4 y;
    Float4 z;
};

constexpr uint kInstanceMirrored = 1u;  // Its transform flips the winding.
constexpr uint kInstanceDoubleSided = 2u;
constexpr uint kInstanceMasked = 4u;  // Its material's alpha cuts pixels out.
constexpr uint kInstanceFlat = 8u;    // Its mesh has no normals.
constexpr uint kInstanceHasTangents = 16u;
constexpr uint kInstanceHasColors = 32u;
constexpr uint kInstanceHasSecondUv = 64u;
constexpr uint kInstanceDeformed = 128u;  // A pass writes its vertices, so its meshlets' bounds do not hold.
constexpr uint kInstanceMoved = 256u;     // Its transform or vertices differ from the previous frame's.

/// "World" is relative to the frame's origin, which is near the camera.
struct Instance {
    Affine world_from_object;
    Affine previous_world_from_object;
    uint
        first_triangle;  // The id of its first triangle, a multiple of kTriangleBlock. The rest follow in source order.
    uint first_index;
    uint first_vertex;
    uint flags;
    uint material;
    uint layers;
    uint previous_first_vertex;
    uint first_second_uv;
};
RECORD_BUFFER(Instance)

/// Triangle ids are handed out in blocks, so that one small table leads from an id to its instance.
constexpr uint kTriangleBlockBits = 6u;
constexpr uint kTriangleBlock = 64u;

struct Geometry {
    ReadVertex vertices;
    ReadRg32f second_uvs;
    ReadR32Uint indices;
    ReadInstance instances;
    ReadR32Uint block_instances;
};

END_LAYOUT

// Skins and morph targets as the passes see them.
#pragma once

#include "common/layout/geometry.h"

BEGIN_LAYOUT

RECORD_BUFFER(Affine)

struct JointWeights {
    Uint4 joints;
    Float4 weights;
};
RECORD_BUFFER(JointWeights)

/// What one morph target adds to one vertex. The fourth components are 0.
struct MorphOffset {
    Float4 position;
    Float4 normal;
    Float4 tangent;
};
RECORD_BUFFER(MorphOffset)

constexpr uint kJobVertices = 64u;
constexpr uint kNoSkin = 0xffffffffu;

/// Up to kJobVertices consecutive vertices of one object.
struct DeformJob {
    uint first_source;
    uint first_destination;
    uint vertex_count;
    uint first_in_mesh;
    uint first_joint_weights;
    uint first_joint;  // Or kNoSkin.
    uint first_morph;
    uint morph_count;
};
RECORD_BUFFER(DeformJob)

END_LAYOUT

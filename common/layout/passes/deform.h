// Applies morph targets and then a skin to the vertices of meshes, and writes the results to spare vertices.
#pragma once

#include "common/layout/deformation.h"

BEGIN_LAYOUT

struct Deform {
    ReadDeformJob jobs;
    ReadAffine joints;
    ReadRg32Uint morphs;  // x: where a target's offsets start. y: the bits of its weight, which is not 0.
    ReadJointWeights joint_weights;
    ReadMorphOffset morph_offsets;
    UpdateVertex vertices;
    Uint2 extent;  // kJobVertices by the number of jobs.
};

END_LAYOUT

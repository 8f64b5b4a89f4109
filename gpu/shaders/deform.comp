#include "common/layout/passes/deform.h"
#include "common/shading/deformation.h"
#include "lib/pass.glsl"

ITEM_PASS(Deform)

Joint load_joint(uint index) {
    const Affine rows = element(pass.joints, index);
    return Joint(rows.x, rows.y, rows.z);
}

PosedVertex load_offset(uint index) {
    const MorphOffset offset = element(pass.morph_offsets, index);
    return PosedVertex(offset.position.xyz, offset.normal.xyz, offset.tangent.xyz);
}

void run(uint item) {
    const DeformJob job = element(pass.jobs, item / kJobVertices);
    const uint slot = item % kJobVertices;
    if (slot >= job.vertex_count) return;
    const uint in_mesh = slot + job.first_in_mesh;
    const Vertex rest = element(pass.vertices, slot + job.first_source);
    PosedVertex vertex = at_rest(rest.position, rest.normal, rest.tangent);
    for (uint i = 0u; i < job.morph_count; ++i) {
        const uvec2 morph = load(pass.morphs, job.first_morph + i);
        vertex = morphed(vertex, load_offset(in_mesh + morph.x), as_real(morph.y));
        TRACE(vertex.position);
    }
    if (job.first_joint != kNoSkin) {
        const JointWeights influence = element(pass.joint_weights, in_mesh + job.first_joint_weights);
        const uvec4 joints = influence.joints + job.first_joint;
        vertex = skinned(vertex, blend_joints(load_joint(joints.x), load_joint(joints.y), load_joint(joints.z),
                                              load_joint(joints.w), influence.weights));
    }
    TRACE(vertex.position);
    TRACE(vertex.normal);
    TRACE(vertex.tangent);

    const uvec4 head = pack_position_and_normal(vertex);
    ELEMENT(Vertex, pass.vertices, slot + job.first_destination) =
        Vertex(unpack_float4(head).xyz, head.w, rest.uv, pack_posed_tangent(vertex, rest.tangent), rest.color);
}

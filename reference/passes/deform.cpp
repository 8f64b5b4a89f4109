#include "common/layout/passes/deform.h"

#include "common/shading/deformation.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

namespace {

FORMULA Joint load_joint(const Deform& pass, Uint index) {
    return {gather(pass.joints, index, &Affine::x), gather(pass.joints, index, &Affine::y),
            gather(pass.joints, index, &Affine::z)};
}

FORMULA PosedVertex load_offset(const Deform& pass, Uint index) {
    return {xyz(gather(pass.morph_offsets, index, &MorphOffset::position)),
            xyz(gather(pass.morph_offsets, index, &MorphOffset::normal)),
            xyz(gather(pass.morph_offsets, index, &MorphOffset::tangent))};
}

}  // namespace

void run(const Deform& pass) {
    for_each_pixel(pass.extent, [&](const Pixel& item) {
        const DeformJob& job = element(pass.jobs, item.row);
        if (item.column >= job.vertex_count) return;
        const Uint slot = min(Uint(item.x), job.vertex_count - 1);
        const Uint in_mesh = slot + job.first_in_mesh;
        const Uvec4 first = gather_group(pass.vertices, slot + job.first_source, 0);
        const Uint rest_tangent = gather(pass.vertices, slot + job.first_source, &Vertex::tangent);
        PosedVertex vertex = at_rest(xyz(unpack_float4(first)), first.w, rest_tangent);
        for (uint i = 0; i < job.morph_count; ++i) {
            const auto [first_offset, weight] = element(pass.morphs, job.first_morph + i).words;
            vertex = morphed(vertex, load_offset(pass, in_mesh + first_offset), std::bit_cast<float>(weight));
            TRACE(vertex.position);
        }
        if (job.first_joint != kNoSkin) {
            const Uint index = in_mesh + job.first_joint_weights;
            const Uvec4 joints = gather_group(pass.joint_weights, index, 0) + Uint(job.first_joint);
            vertex = skinned(vertex, blend_joints(load_joint(pass, joints.x), load_joint(pass, joints.y),
                                                  load_joint(pass, joints.z), load_joint(pass, joints.w),
                                                  gather(pass.joint_weights, index, &JointWeights::weights)));
        }
        TRACE(vertex.position);
        TRACE(vertex.normal);
        TRACE(vertex.tangent);

        std::array<Uint4, kLanes> heads;
        std::array<uint, kLanes> tangents;
        store_words<4>(reinterpret_cast<uint*>(heads.data()), to_words(pack_position_and_normal(vertex)));
        store_lanes(tangents.data(), pack_posed_tangent(vertex, rest_tangent));
        for (uint i = 0; i < min(job.vertex_count - item.column, uint{kLanes}); ++i) {
            Vertex result = element(pass.vertices, job.first_source + item.column + i);
            std::memcpy(static_cast<void*>(&result), &heads[i], sizeof heads[i]);
            result.tangent = tangents[i];
            element(pass.vertices, job.first_destination + item.column + i) = result;
        }
    });
}

END_FORMULAS

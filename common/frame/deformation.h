// Gives each skinned or morphed object room for its vertices in two postures, this frame's and the last one's, and
// plans the pass that fills whichever is missing. All views share the room.
#pragma once

#include <array>

#include "common/frame/plan_builder.h"
#include "common/layout/deformation.h"
#include "common/scene/posture.h"

namespace twinlight {

struct MeshEntry;

/// A posture's effect on a mesh's vertices.
struct Deformation {
    Deformation(const MeshEntry& mesh, const Posture& posture);

    std::vector<Affine> joints;
    std::vector<float> weights;
    std::uint64_t key = 0;  ///< Equal keys mean equal vertices.
};

/// Target by target.
std::vector<MorphOffset> morph_offsets_of(const Mesh& mesh);

class Deformer {
public:
    /// Shares out spare vertices among the scene's objects, and returns how many it took.
    uint assign_room(const Scene& scene);

    /// The spare vertices, whose contents are forgotten, now start at `first_spare`.
    void move_rooms(uint first_spare);

    /// The first vertices of the object as it is and as it was. They are there once flush() has run.
    Uint2 request(uint object, const MeshEntry& mesh, const Deformation& now, const Deformation& before);

    void flush(PlanBuilder& builder, const Buffer<Vertex>& vertices);

    Buffer<JointWeights> joint_weights;
    Buffer<MorphOffset> morph_offsets;

private:
    struct Room {
        uint first = 0;  // Counted from first_spare_.
        uint vertex_count = 0;
        std::array<std::uint64_t, 2> keys{};
    };

    uint fill(Room& room, uint half, const MeshEntry& mesh, const Deformation& deformation);

    std::map<uint, Room> rooms_;
    uint first_spare_ = 0;
    std::vector<DeformJob> jobs_;
    std::vector<Affine> joints_;
    std::vector<Uint2> morphs_;
};

}  // namespace twinlight

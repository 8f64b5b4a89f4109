// Plans the frames of one view: the work that its pictures share, each picture, and their way into the output.
#pragma once

#include "common/frame/ambient.h"
#include "common/frame/exposure.h"
#include "common/frame/picture.h"
#include "common/frame/shadows.h"

namespace twinlight {

/// What all views of a scene use.
struct SharedTables {
    MeshTable meshes;
    MaterialTable materials;
    AmbientTables ambient;
    LightMeter meter;
    ShadowPlanner shadows;
};

class ViewPlanner {
public:
    ViewPlanner(const Scene& scene, const Settings& settings, const ViewRequest& request);

    /// Whether it was made for a frame like this. If not, its buffers and histories are of no more use.
    bool suits(const Scene& scene, const Settings& settings, const ViewRequest& request) const;

    /// Poses the scene and places the eyes. It may throw InputError, and nothing is lost if it does.
    void aim(const Scene& scene, const ViewRequest& request);

    /// Follows aim().
    void plan(PlanBuilder& builder, SharedTables& shared, const Scene& scene, const ViewRequest& request);

    const std::string& prefix() const { return prefix_; }

private:
    /// One eye at one sample position.
    struct PictureState {
        PicturePlanner planner;
        Lens lens;  // As the last frame had them.
        Float2 jitter;
    };

    Frame begin_frame(PlanBuilder& builder, const Scene& scene, const ViewRequest& request, float exposure);
    Frame picture_frame(const Frame& whole, const ViewRequest& request, uint eye, uint sample);
    void plan_pictures(const Frame& whole, const World& world, const ViewRequest& request, ShadowPlanner& shadows,
                       Lighting& lighting);

    Settings asked_;
    Settings settings_;  ///< What the kind of view leaves of those.
    ViewKind kind_;
    Uint2 size_;
    std::size_t given_eyes_;
    bool accumulating_;
    float stud_;
    std::string prefix_;

    Animator animator_;
    const Snapshot* snapshot_ = nullptr;
    bool nodes_changed_ = true;
    bool lights_changed_ = true;
    std::vector<Lens> lenses_;

    InstanceTable instances_;
    AmbientPlanner ambient_;
    LocalLightPlanner lights_;
    std::vector<PictureState> pictures_;

    std::optional<Lens> last_lens_;
    Double3 origin_;
    double last_step_ = 0;
    float last_exposure_ = 0;
    uint age_ = 0;
    bool showed_channel_ = false;
};

}  // namespace twinlight

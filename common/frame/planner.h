// Turns a scene, a view and a time into a FramePlan. The order of passes is known only behind this header.
#pragma once

#include "common/frame/plan.h"
#include "common/scene/scene.h"

namespace twinlight {

constexpr uint kLargestFrameSide = 8192;

enum class ViewKind {
    kMain,
    kSecondary,  ///< Has histories of its own, and leaves the main view's bits alone.
    kInterface,  ///< A world shown inside a user interface: it keeps no lighting history.
};

struct ViewRequest {
    uint id = 0;  ///< Each id has its own buffers and histories. Those of id n > 0 are named "view<n>/...".
    ViewKind kind = ViewKind::kMain;
    Uint2 size{1280, 720};
    double time = 0;
    std::optional<Camera> camera;  ///< In world space, instead of the scene's.
    bool reset_history = false;
    std::string channel;  ///< A debug channel to show instead of the lit picture.
};

/// The buffers that every plan ends with, for FramePlan::find.
constexpr std::string_view kOutputBuffer = "output";    ///< Rgba16f: radiance times exposure, and coverage.
constexpr std::string_view kDisplayBuffer = "display";  ///< Rgba8: tone-mapped sRGB, and coverage.

/// Remembers what earlier frames left on the backends, so every plan must be run, in order. One thread at a time.
class Planner {
public:
    Planner();
    ~Planner();
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// `scene` must be the same one each time, changed only as its Revisions say.
    FramePlan plan(const Scene& scene, const Settings& settings, const ViewRequest& view);

    /// Frees a view's buffers with the next plan.
    void remove_view(uint id);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace twinlight

// Turns a scene, a view and a time into a FramePlan. The order of passes is known only behind this header.
#pragma once

#include "common/frame/plan.h"
#include "common/frame/view_request.h"

namespace twinlight {

/// Remembers what earlier frames left on the backends, so every plan must be run, in order. One thread at a time.
class Planner {
public:
    Planner();
    ~Planner();
    Planner(const Planner&) = delete;
    Planner& operator=(const Planner&) = delete;

    /// `scene` must be the same one each time, changed only as its Revisions say. A bad request throws InputError and
    /// changes nothing. After any other error, the next plan starts every view afresh.
    FramePlan plan(const Scene& scene, const Settings& settings, const ViewRequest& view);

    /// Frees a view's buffers with the next plan.
    void remove_view(uint id);

private:
    struct State;
    std::unique_ptr<State> state_;
};

}  // namespace twinlight

// What every part of the planner knows about the frame that it is planning.
#pragma once

#include "common/frame/camera.h"
#include "common/frame/plan_builder.h"
#include "common/frame/planner.h"
#include "common/scene/snapshot.h"

namespace twinlight {

struct Frame {
    PlanBuilder& builder;
    const Scene& scene;
    const Settings& settings;
    const Snapshot& snapshot;
    ViewKind kind = ViewKind::kMain;
    uint view_id = 0;
    std::string view_prefix;  ///< Starts the names of Role::kFrame buffers, which the pictures of a view take turns in.
    std::string prefix;       ///< Starts the names of this picture's other buffers.
    bool stationary_only = false;  ///< A probe sees nothing that moves.
    bool accumulating = false;     ///< Frames are being averaged, so noise should differ between them.
    bool refresh_shadows = false;
    Uint2 size;

    /// Passes see positions relative to this point, which is near the camera and seldom moves.
    Double3 origin;
    bool nodes_changed = true;   ///< Since this view's last frame; also when the origin has moved.
    bool lights_changed = true;  ///< Likewise.

    /// Frames since this view's histories were last dropped: at its start, or on a resize, a camera cut or a reset.
    uint age = 0;
    Lens lens;
    View view;           ///< With this frame's jitter.
    View previous_view;  ///< As the last frame had it, relative to this frame's origin; `view` when `age` is 0.

    bool is_perspective() const { return view.perspective > 0; }
    float studs(float count) const { return count * scene.stud; }

    template <class Texel>
    Buffer<Texel> buffer(const std::string& name, Uint2 extent, Role role = Role::kFrame) const {
        return builder.owned(view_id,
                             builder.buffer<Texel>((role == Role::kFrame ? view_prefix : prefix) + name, extent, role));
    }

    template <class Texel>
    Buffer<Texel> image(const std::string& name) const {
        return buffer<Texel>(name, size);
    }

    template <class Texel>
    History<Texel> history(const std::string& name, Uint2 extent) const {
        const auto pair = builder.history<Texel>(prefix + name, extent);
        return {builder.owned(view_id, pair.previous), builder.owned(view_id, pair.current)};
    }

    template <class Texel, class Item>
    Buffer<Texel> table(const std::string& name, std::vector<Item> items, Role role = Role::kInput) const {
        return builder.owned(view_id, builder.table<Texel>(prefix + name, std::move(items), role));
    }

    /// Tells the user why an effect is off, if `key` is a setting that they chose themselves.
    void cannot_honour(std::string_view key, std::string_view reason) const;
};

}  // namespace twinlight

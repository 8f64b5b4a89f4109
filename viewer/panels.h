// Everything that the viewer draws: the controls, the picture, and the pane of messages.
#pragma once

#include "viewer/session.h"

namespace twinlight {

struct Rectangle {
    Float2 low;
    Float2 size;

    /// From 0 to 1 each way inside.
    Float2 fraction(Float2 point) const { return {(point.x - low.x) / size.x, (point.y - low.y) / size.y}; }
    bool holds(Float2 point) const;
};

/// What the panels keep from frame to frame, and where they put things.
struct Layout {
    bool flying = false;
    int resolution_percent = 100;
    Rectangle stage;    ///< All the room that there is for the picture.
    Rectangle picture;  ///< The part of that which it fills.
    Rectangle messages;
    bool menu_open = false;
    bool typing = false;
};

/// Call between Window::begin_drawing and end_drawing.
void draw_panels(Session& session, Layout& layout, void* picture, bool fixed_size);

}  // namespace twinlight

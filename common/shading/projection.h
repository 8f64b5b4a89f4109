// Between pixels, view space and world space.
#pragma once

#include "common/layout/view.h"
#include "common/math/vector.h"

BEGIN_FORMULAS

FORMULA Vec2 pixel_centre(In(Ivec2) pixel) { return to_real(pixel) + 0.5f; }

FORMULA Vec3 view_position(In(View) view, In(Vec2) pixel, Real depth) {
    return Vec3((pixel * view.slope_scale + view.slope_offset) * select(view.perspective > 0.0f, depth, 1.0f), depth);
}

/// A point at or behind the eye lands far off the screen.
FORMULA Vec2 project(In(View) view, In(Vec3) in_view) {
    const Real scale = select(view.perspective > 0.0f, reciprocal(max(in_view.z, 1e-9f)), 1.0f);
    return xy(in_view) * scale * view.pixel_scale + view.pixel_offset;
}

FORMULA Vec3 world_direction(In(View) view, In(Vec3) in_view) {
    return Vec3(view.right) * in_view.x + Vec3(view.up) * in_view.y + Vec3(view.forward) * in_view.z;
}

FORMULA Vec3 view_direction(In(View) view, In(Vec3) in_world) {
    return Vec3(dot3(view.right, in_world), dot3(view.up, in_world), dot3(view.forward, in_world));
}

FORMULA Vec3 world_from_view(In(View) view, In(Vec3) in_view) { return world_direction(view, in_view) + view.eye; }
FORMULA Vec3 view_from_world(In(View) view, In(Vec3) in_world) { return view_direction(view, in_world - view.eye); }

/// The unit direction, in world space, from whatever a pixel shows back to the viewer.
FORMULA Vec3 towards_viewer(In(View) view, In(Vec2) pixel) {
    const Vec2 slope = (pixel * view.slope_scale + view.slope_offset) * view.perspective;
    return -unit(world_direction(view, Vec3(slope, 1.0f)));
}

END_FORMULAS

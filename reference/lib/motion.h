// How a point of a triangle has moved since the previous frame, as the motion buffer holds it.
#pragma once

#include "common/shading/surface.h"
#include "reference/lib/triangles.h"

BEGIN_FORMULAS

FORMULA Vec4 surface_motion(const Geometry& geometry, const View& view, const View& previous_view,
                            const Instance& instance, const Uvec4& indices, const Triangle& triangle,
                            const Vec3& weights) {
    const Vec3 local = interpolate(weights, triangle.a.position, triangle.b.position, triangle.c.position);
    Vec3 previous_local = local;
    if (instance.previous_first_vertex != instance.first_vertex) {
        const auto position = [&](Uint index) {
            return gather(geometry.vertices, index + instance.previous_first_vertex, &Vertex::position);
        };
        previous_local = interpolate(weights, position(indices.x), position(indices.y), position(indices.z));
    }
    const Vec3 now = view_direction(view, transform_point(instance.world_from_object, local, view.eye));
    const Vec3 before = view_direction(
        previous_view, transform_point(instance.previous_world_from_object, previous_local, previous_view.eye));
    return {motion_between(view, now, previous_view, before), (instance.flags & kInstanceMoved) != 0 ? 1.0f : 0.0f};
}

END_FORMULAS

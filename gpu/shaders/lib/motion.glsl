// How a point of a triangle has moved since `pass.previous_view`, as the motion buffer holds it.
#pragma once

#include "common/shading/surface.h"
#include "lib/triangles.glsl"

vec3 previous_position(const Instance instance, uint index) {
    return element(pass.geometry.vertices, index + instance.previous_first_vertex).position;
}

vec4 surface_motion(const View view, const Instance instance, uvec3 indices, const Triangle triangle, vec3 weights) {
    const vec3 local = interpolate(weights, triangle.a.position, triangle.b.position, triangle.c.position);
    vec3 previous_local = local;
    if (instance.previous_first_vertex != instance.first_vertex) {
        previous_local = interpolate(weights, previous_position(instance, indices.x),
                                     previous_position(instance, indices.y), previous_position(instance, indices.z));
    }
    const vec3 now = view_direction(view, transform_point(instance.world_from_object, local, view.eye));
    const vec3 before = view_direction(pass.previous_view, transform_point(instance.previous_world_from_object,
                                                                           previous_local, pass.previous_view.eye));
    return vec4(motion_between(view, now, pass.previous_view, before),
                (instance.flags & kInstanceMoved) != 0u ? 1.0f : 0.0f);
}

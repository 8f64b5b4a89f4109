// Fetches triangles by id from `pass.geometry`.
#pragma once

#include "common/shading/material.h"

uint instance_of(uint id) { return load(pass.geometry.block_instances, id >> kTriangleBlockBits); }

uvec3 load_indices(const Instance instance, uint id) {
    const uint first = (id - instance.first_triangle) * 3u + instance.first_index;
    return uvec3(load(pass.geometry.indices, first), load_after(pass.geometry.indices, first, 1u),
                 load_after(pass.geometry.indices, first, 2u));
}

Corner load_corner(const Instance instance, uint index) {
    const Vertex vertex = element(pass.geometry.vertices, index + instance.first_vertex);
    vec2 second_uv = vertex.uv;
    if ((instance.flags & kInstanceHasSecondUv) != 0u) {
        second_uv = load(pass.geometry.second_uvs, index + instance.first_second_uv);
    }
    return Corner(vertex.position, vertex.normal, vertex.uv, vertex.tangent, vertex.color, second_uv);
}

Triangle load_triangle(const Instance instance, uvec3 indices) {
    return Triangle(load_corner(instance, indices.x), load_corner(instance, indices.y),
                    load_corner(instance, indices.z));
}

vec4 clip_position(const RasterView view, const Instance instance, vec3 position) {
    return to_clip(view, transform_point(instance.world_from_object, position, view.eye));
}

// Fetches triangles by id. All lanes are in the same instance.
#pragma once

#include "common/shading/material.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

FORMULA Uint instance_of(const Geometry& geometry, Uint id) {
    return load(geometry.block_instances, id >> kTriangleBlockBits);
}

/// The triangle's three vertex numbers in x, y and z.
FORMULA Uvec4 load_indices(const Geometry& geometry, const Instance& instance, Uint id) {
    const Uint local = id - instance.first_triangle;
    const Uint first = held_inside(geometry.indices, local + local + local + instance.first_index);
    return from_words(gather_words<4, 1>(geometry.indices.data()->words, first));
}

FORMULA Corner load_corner(const Geometry& geometry, const Instance& instance, Uint index) {
    const Uvec4 first = gather_group(geometry.vertices, index + instance.first_vertex, 0);
    const Uvec4 second = gather_group(geometry.vertices, index + instance.first_vertex, 1);
    const Vec2 uv = xy(unpack_float4(second));
    const bool has_second_uv = (instance.flags & kInstanceHasSecondUv) != 0;
    return {xyz(unpack_float4(first)),
            first.w,
            uv,
            second.z,
            second.w,
            has_second_uv ? load(geometry.second_uvs, index + instance.first_second_uv) : uv};
}

FORMULA Triangle load_triangle(const Geometry& geometry, const Instance& instance, const Uvec4& indices) {
    return {load_corner(geometry, instance, indices.x), load_corner(geometry, instance, indices.y),
            load_corner(geometry, instance, indices.z)};
}

FORMULA Vec4 clip_position(const RasterView& view, const Instance& instance, const Vec3& position) {
    return to_clip(view, transform_point(instance.world_from_object, position, view.eye));
}

END_FORMULAS

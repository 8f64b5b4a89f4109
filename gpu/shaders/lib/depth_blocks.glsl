// Tells which of a ray's steps lie in front of `pass.depth`, mostly without reading it. Scattered reads of it miss the
// cache, while the range of depths in each block fits there and settles all but the steps near a surface.
#pragma once

#include "common/shading/screen_ray.h"
#include "lib/screen_space.glsl"

uint block_index(uvec2 block) {
    const uvec2 blocks = (uvec2(size_of(pass.depth)) + kTraceBlockSide - 1u) / kTraceBlockSide;
    return checked_index(pass.depth.address, block.y * blocks.x + block.x, blocks.x * blocks.y);
}

// The bits of a block's nearest and farthest depth, which order as the depths do.
#define block_depths(block) Rg32UintMemory(dispatch.scratch)[block_index(block)].item

shared uvec2 group_depths;

void bound_block(ivec2 thread) {
    const ivec2 pixel = ivec2(thread.x * 2, thread.y);
    const uvec2 bits = as_uint(vec2(load_held(pass.depth, pixel), load_near(pass.depth, pixel, ivec2(1, 0))));
    const uvec2 bounds = uvec2(subgroupMin(min(bits.x, bits.y)), subgroupMax(max(bits.x, bits.y)));
    if (gl_LocalInvocationIndex == 0u) group_depths = bounds;
    barrier();
    if (subgroupElect()) {
        atomicMin(group_depths.x, bounds.x);
        atomicMax(group_depths.y, bounds.y);
    }
    barrier();
    if (gl_LocalInvocationIndex == 0u) block_depths(gl_WorkGroupID.xy) = group_depths;
}

// A bit for each of `count` steps, at most 32, from `first` that lies in front of its texel.
uint steps_in_front(const ScreenRay ray, const March march, uint first, uint count) {
    uint in_front = 0u;
    uint not_behind = 0u;
    float index = to_real(first);
    for (uint done = 0u; done < count; done += 8u) {
        uvec2 bits = uvec2(0u);
        [[unroll]] for (uint i = 0u; i < 8u; ++i) {
            const float t = step_at(march, index);
            const uvec2 block = uvec2(ray_texel(ray, t)) / kTraceBlockSide;
            const vec2 reach = as_real(block_depths(block)) * ray_inverse_depth(ray, t);
            if (reach.x >= 1.0f) bits.x |= 1u << i;
            if (reach.y >= 1.0f) bits.y |= 1u << i;
            index += 1.0f;
        }
        in_front |= bits.x << done;
        not_behind |= bits.y << done;
    }
    for (uint unsure = not_behind & ~in_front & (~0u >> (32u - count)); unsure != 0u; unsure &= unsure - 1u) {
        const float t = step_at(march, to_real(first + uint(findLSB(unsure))));
        if (ray_gap(ray, t, load(pass.depth, ray_texel(ray, t))) <= 0.0f) in_front |= unsure & (0u - unsure);
    }
    return in_front;
}

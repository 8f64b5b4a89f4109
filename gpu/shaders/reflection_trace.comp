#include "common/layout/passes/reflection_trace.h"
#include "common/shading/composite_reflection.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(ReflectionTrace)

#include "lib/depth_blocks.glsl"

Sounding sound(const ScreenRay ray, float t) {
    const Quad quad = quad_at(ray_place(ray, t));
    return sounding_of(ray, t, depth_bounds(quad, load_quad(pass.depth, quad.corner)));
}

Sounding refine(const ScreenRay ray, float front, Sounding behind) {
    float front_gap = 0.0f;
    for (uint i = 0u; i < pass.refinements; ++i) {
        const Sounding middle = sound(ray, (front + behind.t) * 0.5f);
        if (middle.gap > 0.0f) {
            behind = middle;
        } else {
            front = middle.t;
            front_gap = middle.gap;
        }
    }
    const Sounding secant = sound(ray, secant_place(front, front_gap, behind));
    if (abs(secant.gap) < behind.gap) return secant;
    return behind;
}

// The share of the way at which the ray hits, or 0. A ray that passes behind something goes on.
float find_hit(const ScreenRay ray, const March march, float thickness) {
    float hit = 0.0f;
    uint in_front = ~0u;
    for (uint first = 0u; first < march.steps && hit <= 0.0f; first += 32u) {
        const uint count = min(march.steps - first, 32u);
        const uint was_in_front = in_front >> 31;
        in_front = steps_in_front(ray, march, first, count);
        const uint behind = ~in_front & (~0u >> (32u - count));
        // The farther depth is never nearer than the nearest texel's, so that one alone rules out most candidates.
        for (uint entries = (in_front << 1 | was_in_front) & behind; entries != 0u && hit <= 0.0f;) {
            const uint bit = entries & (0u - entries);
            const float index = to_real(first + uint(findLSB(entries)));
            const Sounding candidate = sound(ray, step_at(march, index));
            entries ^= bit;
            if (candidate.gap > 0.0f) {
                const Sounding crossing = refine(ray, step_before(march, index), candidate);
                TRACE(crossing.t);
                if (is_within_thickness(ray, crossing, thickness)) hit = crossing.t;
            } else {
                in_front |= bit;
                entries |= bit << 1 & behind;
            }
        }
    }
    return hit;
}

vec4 trace(ivec2 pixel, uvec4 reflector) {
    const float depth = load(pass.depth, pixel);
    const float roughness = reflector_roughness(reflector);
    const vec3 normal = view_direction(pass.view, unpack_direction(reflector_normal(reflector)));
    const vec3 outgoing = -unit(point_at(pass.view, pixel, 1.0f));
    const uint index = noise_index(pass.noise, pixel);
    vec3 direction = mirror(outgoing, normal);
    if (roughness >= pass.mirror_roughness) {
        const vec3 drawn = lobe_ray(normal, outgoing, roughness, plastic_sequence(index));
        if (dot3(drawn, normal) > 0.0f) direction = drawn;
    }
    TRACE(direction);
    const ScreenRay ray = cast_ray(pass.view, pixel, depth, direction, kLongestCompositeRay);
    const float t = find_hit(ray, plan_march(ray, to_real(pass.steps), golden_sequence(index)),
                             reflection_thickness(pass.view, point_at(pass.view, pixel, depth)));
    if (t <= 0.0f) return vec4(0.0f);
    const ivec2 hit = ray_texel(ray, t);
    TRACE(hit);
    const float confidence = hit_confidence(pass.view, hit, direction, load(pass.normals, hit).y);
    return traced_texel(load(pass.color, hit), load(pass.fallback, hit), confidence, roughness);
}

void run(ivec2 pixel) {
    if (kStage == kTraceBlockStage) {
        bound_block(pixel);
        return;
    }
    const uvec4 reflector = load(pass.surface, pixel);
    store(pass.traced, pixel, is_reflector(reflector) ? trace(pixel, reflector) : vec4(0.0f));
}

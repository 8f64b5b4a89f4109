// Reads the sun's cascades.
#pragma once

#include "common/shading/sun_shadow.h"

vec4 load_casters(const ReadR32f maps, const MapPoint point, const ComparedQuad quad) {
    const uint first = texel_at_corner(point, quad.corner, maps.width);
    return vec4(load(maps, first), load_after(maps, first, 1u), load(maps, first + maps.width),
                load_after(maps, first + maps.width, 1u));
}

float tap(const ReadR32f maps, const MapPoint point, vec2 offset) {
    const ComparedQuad quad = quad_around(point.position + offset);
    return bilinear_light(point, quad, load_casters(maps, point, quad));
}

float filter_disc(const ReadR32f maps, const MapPoint point, bool soft, vec2 axis) {
    const uint taps = soft ? kSoftTaps : kCheapTaps;
    float sum = 0.0f;
    for (uint pair = 0u; pair < taps >> 1; ++pair) {
        const vec2 offset = turned(soft ? kSoftOffsets[pair] : kCheapOffsets[pair & 3u], axis);
        sum += tap(maps, point, offset) + tap(maps, point, -offset);
    }
    return sum * (soft ? 0.0625f : 0.125f);
}

float soft_light(const SunLight sun, const MapPoint point, vec2 turn, float search) {
    const ComparedQuad quad = quad_around(point.position);
    const vec4 casters = load_casters(sun.maps, point, quad);
    const float centre = bilinear_light(point, quad, casters);
    const float highest = max(max(casters.x, casters.y), max(casters.z, casters.w));
    float blockers = centre < 1.0f ? 1.0f : 0.0f;
    float total_height = (highest - point.depth) * blockers;
    const vec2 axis = turn * search;
    [[unroll]] for (uint i = 0u; i < kBlockerSamples - 1u; ++i) {
        const vec2 corner = floor(point.position + turned(kBlockerOffsets[i], axis));
        const float caster = load(sun.maps, texel_at_corner(point, corner, sun.maps.width));
        const bool blocked = blocks(point, rise_at(point, corner), caster);
        blockers += select(blocked, 1.0f, 0.0f);
        total_height += select(blocked, caster - point.depth, 0.0f);
    }
    TRACE(blockers);
    if (blockers == 0.0f || (blockers == to_real(kBlockerSamples) && centre == 0.0f)) return centre;
    const float penumbra = penumbra_radius(sun, total_height, blockers);
    TRACE(penumbra);
    return filter_disc(sun.maps, point, true, turn * tap_radius(penumbra));
}

// For a point whose geometric normal, on the side that the light enters, is `normal`.
float cascade_visibility(const SunLight sun, const View view, bool soft, vec2 pixel, float depth, vec3 position,
                         vec3 normal) {
    const float strength = shadow_strength(sun, view, position, depth);
    const vec3 in_light = along_sun(sun, position - sun.anchor);
    const CascadeChoice choice = choose_cascade(sun, in_light);
    TRACE(choice.first);
    TRACE(choice.next_share);
    if (choice.first == kCascades || strength <= 0.0f) return 1.0f;
    const vec3 light_normal = along_sun(sun, normal);
    const vec2 turn = circle_point(filter_noise(sun, pixel));
    float light = 0.0f;
    for (uint i = 0u; i < (choice.next_share > 0.0f ? 2u : 1u); ++i) {
        const vec4 cascade = cascade_at(sun, choice.first + i);
        const MapPoint point = cascade_point(sun, choice.first + i, cascade, in_light, light_normal);
        TRACE(point.position);
        TRACE(point.depth);
        const float filtered = soft ? soft_light(sun, point, turn, search_radius(sun, cascade, in_light))
                                    : filter_disc(sun.maps, point, false, turn * kCheapRadiusTexels);
        TRACE(filtered);
        light = i == 0u ? filtered : lerp(light, filtered, choice.next_share);
    }
    return lerp(1.0f, light, strength);
}

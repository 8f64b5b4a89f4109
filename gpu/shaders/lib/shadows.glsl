// How much of a light of `pass.lighting` reaches a surface, from 0 to 1.
#pragma once

#include "common/shading/local_shadow.h"
#include "common/shading/surface.h"
#include "lib/cascades.glsl"

float sun_visibility(const Surface surface) {
    if ((kFeatures & kLightingSunShadows) == 0u) return 1.0f;
    return cascade_visibility(pass.lighting.sun, pass.lighting.view, (kFeatures & kLightingSoftShadows) != 0u,
                              surface.pixel, surface.depth, surface.position,
                              lit_side(surface.geometric_normal, surface.normal, pass.lighting.sun.towards));
}

float local_visibility(const LightRecord light, const Surface surface) {
    const LocalShadows shadows = pass.lighting.local_shadows;
    const vec3 from_light = surface.position - light.position;
    const MapPoint point = face_point(shadows, element(shadows.lights, light.shadow), from_light,
                                      lit_side(surface.geometric_normal, surface.normal, -from_light));
    TRACE(point.position);
    TRACE(point.depth);
    const vec2 middle = floor(point.position);
    const vec3 across = spline_weights(point.position.x - middle.x);
    const vec3 down = spline_weights(point.position.y - middle.y);
    uint first = texel_at_corner(point, middle - 1.0f, shadows.maps.width);
    float rise = rise_at(point, middle - 1.0f);
    float shade = 0.0f;
    [[unroll]] for (int row = 0; row < 3; ++row) {
        const vec3 casters =
            vec3(load(shadows.maps, first), load_after(shadows.maps, first, 1u), load_after(shadows.maps, first, 2u));
        shade += row_shade(point, rise, casters, across) * down[row];
        first += shadows.maps.width;
        rise += point.gradient.y;
    }
    TRACE(shade);
    return light_after(shade);
}

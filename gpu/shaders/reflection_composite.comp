#include "common/layout/passes/reflection_composite.h"
#include "common/shading/composite_reflection.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(ReflectionComposite)

void run(ivec2 pixel) {
    const uvec4 reflector = load(pass.surface, pixel);
    if (!is_reflector(reflector)) return;
    vec4 traced = premultiplied(load(pass.traced, pixel));
    const int radius = composite_radius(reflector_roughness(reflector));
    if (radius > 0) {
        const vec3 normal = unpack_direction(reflector_normal(reflector));
        const float depth = load(pass.depth, pixel);
        float taps = 1.0f;
        for (int i = 0; i < 4; ++i) {
            const ivec2 neighbour = pixel + axial_offset(i, radius);
            const uvec4 other = load_held(pass.surface, neighbour);
            const bool joined =
                is_same_surface(normal, depth, reflector_normal(other), load_held(pass.depth, neighbour));
            const vec4 light = premultiplied(load_held(pass.traced, neighbour));
            if (is_inside(neighbour, size_of(pass.color)) && is_reflector(other) && joined) {
                traced += light;
                taps += 1.0f;
            }
        }
        traced *= reciprocal(taps);
    }
    TRACE(traced);
    store(pass.color, pixel,
          composited(load(pass.color, pixel), reflector, load(pass.fallback, pixel), traced, pass.reactivity));
}

#include "common/layout/passes/reflection_composite.h"

#include "common/shading/composite_reflection.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

void run(const ReflectionComposite& pass) {
    for_each_pixel(pass.color, [&](const Pixel& pixel) {
        const Uvec4 reflector = load(pass.surface, pixel);
        const Mask active = is_reflector(reflector);
        if (!any(active)) return;
        Vec4 traced = premultiplied(load(pass.traced, pixel));
        const Int radius = select(active, composite_radius(reflector_roughness(reflector)), 0);
        if (any(radius > 0)) {
            const Vec3 normal = unpack_direction(reflector_normal(reflector));
            const Real depth = load(pass.depth, pixel);
            Real taps = 1.0f;
            for (int i = 0; i < 4; ++i) {
                const Ivec2 offset = axial_offset(i, radius);
                const ShiftedPixel neighbour(pixel, offset);
                const Uvec4 other = neighbour.load(pass.surface);
                const Mask counts = radius > 0 && is_inside(pixel + offset, size_of(pass.color)) &&
                                    is_reflector(other) &&
                                    is_same_surface(normal, depth, reflector_normal(other), neighbour.load(pass.depth));
                traced = select(counts, traced + premultiplied(neighbour.load(pass.traced)), traced);
                taps += select(counts, 1.0f, 0.0f);
            }
            traced *= reciprocal(taps);
        }
        TRACE(traced);
        const Vec4 color = load(pass.color, pixel);
        store(pass.color, pixel,
              select(active, composited(color, reflector, load(pass.fallback, pixel), traced, pass.reactivity), color));
    });
}

END_FORMULAS

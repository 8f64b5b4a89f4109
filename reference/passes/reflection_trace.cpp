#include "common/layout/passes/reflection_trace.h"

#include "common/shading/composite_reflection.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

FORMULA Sounding sound(const ReflectionTrace& pass, const ScreenRay& ray, Real t) {
    const Quad quad = quad_at(ray_place(ray, t));
    return sounding_of(ray, t, depth_bounds(quad, load_quad(pass.depth, quad.corner)));
}

FORMULA Sounding either(Mask mask, const Sounding& a, const Sounding& b) {
    return {select(mask, a.t, b.t), select(mask, a.gap, b.gap), select(mask, a.nearer_depth, b.nearer_depth)};
}

FORMULA Sounding refine(const ReflectionTrace& pass, const ScreenRay& ray, Real front, Sounding behind) {
    Real front_gap = 0.0f;
    for (uint i = 0; i < pass.refinements; ++i) {
        const Sounding middle = sound(pass, ray, (front + behind.t) * 0.5f);
        const Mask is_behind = middle.gap > 0.0f;
        behind = either(is_behind, middle, behind);
        front = select(is_behind, front, middle.t);
        front_gap = select(is_behind, front_gap, middle.gap);
    }
    const Sounding secant = sound(pass, ray, secant_place(front, front_gap, behind));
    return either(abs(secant.gap) < behind.gap, secant, behind);
}

/// The share of the way at which the ray hits, or 0. A ray that passes behind something goes on.
FORMULA Real find_hit(const ReflectionTrace& pass, const ScreenRay& ray, const March& march, Real thickness,
                      Mask active) {
    Real hit = 0.0f;
    Real index = 0.0f;
    Real end = select(active, to_real(march.steps), 0.0f);
    Mask was_in_front = true;
    while (any(index < end)) {
        // The farther depth is never nearer than the nearest texel's, so that one alone rules out most candidates.
        // `probe` goes on in lanes that have stopped, so that no load has to wait for the one before it.
        Real probe = index;
        for (Mask marching = index < end; any(marching); marching = marching && index < end) {
            const Real t = step_at(march, probe);
            const Mask in_front = ray_gap(ray, t, load(pass.depth, ray_texel(ray, t))) <= 0.0f;
            marching = marching && (in_front || !was_in_front);
            was_in_front = (marching && in_front) || (!marching && was_in_front);
            probe += 1.0f;
            index = select(marching, probe, index);
        }
        const Mask stopped = index < end;
        if (!any(stopped)) break;
        const Sounding candidate = sound(pass, ray, step_at(march, index));
        const Mask crossed = stopped && candidate.gap > 0.0f;
        if (any(crossed)) {
            const Sounding crossing = refine(pass, ray, step_before(march, index), candidate);
            TRACE(crossing.t);
            hit = select(crossed && is_within_thickness(ray, crossing, thickness), crossing.t, hit);
        }
        was_in_front = !crossed;
        index += 1.0f;
        end = select(hit <= 0.0f, end, 0.0f);
    }
    return hit;
}

FORMULA Vec4 trace(const ReflectionTrace& pass, const Pixel& pixel, const Uvec4& reflector, Mask active) {
    const Real depth = select(active, load(pass.depth, pixel), 1.0f);
    const Real roughness = reflector_roughness(reflector);
    const Vec3 normal = view_direction(pass.view, unpack_direction(reflector_normal(reflector)));
    const Vec3 outgoing = -unit(point_at(pass.view, pixel, 1.0f));
    const Uint index = noise_index(pass.noise, pixel);
    Vec3 direction = mirror(outgoing, normal);
    const Mask rough = active && roughness >= pass.mirror_roughness;
    if (any(rough)) {
        const Vec3 drawn = lobe_ray(normal, outgoing, roughness, plastic_sequence(index));
        direction = select(rough && dot3(drawn, normal) > 0.0f, drawn, direction);
    }
    TRACE(direction);
    const ScreenRay ray = cast_ray(pass.view, pixel, depth, direction, kLongestCompositeRay);
    const Real t = find_hit(pass, ray, plan_march(ray, to_real(pass.steps), golden_sequence(index)),
                            reflection_thickness(pass.view, point_at(pass.view, pixel, depth)), active);
    if (!any(t > 0.0f)) return Vec4(0.0f);
    const Ivec2 hit = ray_texel(ray, t);
    TRACE(hit);
    const Real confidence = hit_confidence(pass.view, hit, direction, load(pass.normals, hit).y);
    return select(t > 0.0f, traced_texel(load(pass.color, hit), load(pass.fallback, hit), confidence, roughness),
                  Vec4(0.0f));
}

}  // namespace

void run(const ReflectionTrace& pass) {
    for_each_pixel(pass.traced, [&](const Pixel& pixel) {
        const Uvec4 reflector = load(pass.surface, pixel);
        const Mask active = is_reflector(reflector);
        store(pass.traced, pixel, any(active) ? trace(pass, pixel, reflector, active) : Vec4(0.0f));
    });
}

END_FORMULAS

#include "common/layout/passes/ssr_trace.h"

#include "common/shading/lobe_reflection.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

/// The texel at which the previous frame showed a pixel's point, or kNotShown.
FORMULA Uint shown_at(const SsrTrace& pass, const Ivec2& pixel, Real depth, Mask active) {
    const Vec3 before = reproject(pass.view, pass.reprojection, point_at(pass.view, pixel, depth));
    Uint found = kNotShown;
    for (int i = 0; i < 4 && any(active); ++i) {
        const Ivec2 texel = nearest_first(xy(before), i);
        const Uint index = index_of(pass.previous_depth, texel);
        const Mask shown = active && is_inside(texel, size_of(pass.previous_depth)) &&
                           is_near_depth(load(pass.previous_depth, index), before.z, kShownDepthTolerance);
        found = select(shown, index, found);
        active = active && !shown;
    }
    return found;
}

FORMULA Mask is_behind(const SsrTrace& pass, const ScreenRay& ray, Real t) {
    return ray_gap(ray, t, load(pass.depth, ray_texel(ray, t))) > 0.0f;
}

/// The share of the way at which the ray first passes behind the depth buffer, or 0.
FORMULA Real find_crossing(const SsrTrace& pass, const ScreenRay& ray, const March& march, Real roughness,
                           Mask active) {
    const Real end = select(active, to_real(march.steps), 0.0f);
    Real index = 0.0f;
    // `probe` goes on in lanes that have stopped, so that no load has to wait for the one before it.
    Real probe = index;
    for (Mask marching = index < end; any(marching); marching = marching && index < end) {
        marching = marching && !is_behind(pass, ray, step_at(march, probe));
        probe += 1.0f;
        index = select(marching, probe, index);
    }
    const Mask crossed = index < end;
    if (!any(crossed)) return 0.0f;
    Real front = step_before(march, index);
    Real behind = step_at(march, index);
    const Uint halvings =
        halvings_for(ray, front, behind, pass.inverse_thickness, ray_budget(pass.refinements, roughness));
    TRACE(halvings);
    const uint most_halvings = largest_lane(halvings, crossed);
    for (uint i = 0; i < most_halvings; ++i) {
        const Real middle = (front + behind) * 0.5f;
        const Mask passed = is_behind(pass, ray, middle);
        behind = select(halvings > i && passed, middle, behind);
        front = select(passed, front, middle);
    }
    return select(crossed, behind, 0.0f);
}

FORMULA Vec4 trace(const SsrTrace& pass, const Pixel& pixel, Real depth, Uint normal, Real roughness, Mask active) {
    const GlossyPoint glossy = glossy_point(pass.view, pixel, depth, normal, roughness);
    const Uint index = noise_index(pass.noise, pixel);
    Vec3 direction = mirror(glossy.outgoing, glossy.normal);
    Real log_pdf = kMirrorMarker;
    const Mask rough = active && roughness >= kMirrorRoughness;
    if (any(rough)) {
        direction =
            select(rough, lobe_ray(glossy.normal, glossy.outgoing, roughness, plastic_sequence(index)), direction);
        log_pdf = select(rough, log_density(glossy, direction), log_pdf);
    }
    TRACE(direction);
    const ScreenRay ray = cast_ray(pass.view, pixel, depth, direction, kLongestLobeRay);
    const March march = plan_march(ray, ray_budget(pass.steps, roughness), golden_sequence(index));
    const Real t = find_crossing(pass, ray, march, roughness, active && dot3(direction, glossy.normal) > 0.0f);
    TRACE(t);
    const Ivec2 hit = ray_texel(ray, t);
    Real confidence = 0.0f;
    if (any(t > 0.0f)) {
        const Real hit_depth = load(pass.depth, hit);
        const Mask within = t > 0.0f && distance_behind(pass.view, ray, t, hit_depth) <= pass.thickness;
        const Uint shown = shown_at(pass, hit, hit_depth, within);
        const Real trust = hit_confidence(pass.view, hit, direction, load(pass.previous_normals, shown).y);
        confidence = select(shown != kNotShown, trust * length_fade(ray, t), confidence);
    }
    return ray_record(hit - pixel, direction, log_pdf, confidence);
}

}  // namespace

void run(const SsrTrace& pass) {
    for_each_pixel(pass.rays, [&](const Pixel& pixel) {
        const Real depth = load(pass.depth, pixel);
        const Uint shown = shown_at(pass, pixel, depth, depth < kSkyDepth);
        const Real roughness = unpack_unorm16x2(load(pass.previous_finish, shown).x).x;
        const Mask active = shown != kNotShown && hand_over(roughness, pass.roughness_cutoff) > 0.0f;
        Vec4 record(0.0f);
        if (any(active)) {
            const Uint normal = load(pass.previous_normals, shown).x;
            record = select(active, trace(pass, pixel, select(active, depth, 1.0f), normal, roughness, active), record);
        }
        store(pass.rays, pixel, record);
    });
}

END_FORMULAS

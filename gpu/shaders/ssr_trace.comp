#include "common/layout/passes/ssr_trace.h"
#include "common/shading/lobe_reflection.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(SsrTrace)

// The texel at which the previous frame showed a pixel's point, or kNotShown.
uint shown_at(ivec2 pixel, float depth) {
    const vec3 before = reproject(pass.view, pass.reprojection, point_at(pass.view, pixel, depth));
    uint found = kNotShown;
    for (int i = 0; i < 4 && found == kNotShown; ++i) {
        const ivec2 texel = nearest_first(before.xy, i);
        if (is_inside(texel, size_of(pass.previous_depth)) &&
            is_near_depth(load(pass.previous_depth, texel), before.z, kShownDepthTolerance))
            found = index_of(pass.previous_depth, texel);
    }
    return found;
}

bool is_behind(const ScreenRay ray, float t) { return ray_gap(ray, t, load(pass.depth, ray_texel(ray, t))) > 0.0f; }

// The share of the way at which the ray first passes behind the depth buffer, or 0.
float find_crossing(const ScreenRay ray, const March march, float roughness) {
    uint index = 0u;
    while (index < march.steps && !is_behind(ray, step_at(march, to_real(index)))) ++index;
    if (index == march.steps) return 0.0f;
    float front = step_before(march, to_real(index));
    float behind = step_at(march, to_real(index));
    const uint halvings =
        halvings_for(ray, front, behind, pass.inverse_thickness, ray_budget(pass.refinements, roughness));
    TRACE(halvings);
    for (uint i = 0u; i < halvings; ++i) {
        const float middle = (front + behind) * 0.5f;
        const bool passed = is_behind(ray, middle);
        behind = passed ? middle : behind;
        front = passed ? front : middle;
    }
    return behind;
}

vec4 trace(ivec2 pixel, float depth, uint normal, float roughness) {
    const GlossyPoint glossy = glossy_point(pass.view, pixel, depth, normal, roughness);
    const uint index = noise_index(pass.noise, pixel);
    vec3 direction = mirror(glossy.outgoing, glossy.normal);
    float log_pdf = kMirrorMarker;
    if (roughness >= kMirrorRoughness) {
        direction = lobe_ray(glossy.normal, glossy.outgoing, roughness, plastic_sequence(index));
        log_pdf = log_density(glossy, direction);
    }
    TRACE(direction);
    const ScreenRay ray = cast_ray(pass.view, pixel, depth, direction, kLongestLobeRay);
    const March march = plan_march(ray, ray_budget(pass.steps, roughness), golden_sequence(index));
    const float t = dot3(direction, glossy.normal) > 0.0f ? find_crossing(ray, march, roughness) : 0.0f;
    TRACE(t);
    const ivec2 hit = ray_texel(ray, t);
    float confidence = 0.0f;
    if (t > 0.0f) {
        const float hit_depth = load(pass.depth, hit);
        const bool within = distance_behind(pass.view, ray, t, hit_depth) <= pass.thickness;
        const uint shown = within ? shown_at(hit, hit_depth) : kNotShown;
        if (shown != kNotShown)
            confidence =
                hit_confidence(pass.view, hit, direction, load(pass.previous_normals, shown).y) * length_fade(ray, t);
    }
    return ray_record(hit - pixel, direction, log_pdf, confidence);
}

void run(ivec2 pixel) {
    const float depth = load(pass.depth, pixel);
    const uint shown = depth < kSkyDepth ? shown_at(pixel, depth) : kNotShown;
    vec4 record = vec4(0.0f);
    if (shown != kNotShown) {
        const float roughness = unpack_unorm16x2(load(pass.previous_finish, shown).x).x;
        if (hand_over(roughness, pass.roughness_cutoff) > 0.0f)
            record = trace(pixel, depth, load(pass.previous_normals, shown).x, roughness);
    }
    store(pass.rays, pixel, record);
}

#include "common/layout/passes/ssr_resolve.h"
#include "common/shading/lobe_reflection.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(SsrResolve)

struct Answer {
    vec3 way;
    vec4 light;  // Premultiplied by the hit's confidence.
};

// What the ray of the pixel `origin` found, as `glossy` sees it.
Answer answer_of(const GlossyPoint glossy, ivec2 origin, vec4 ray) {
    if (ray.w <= 0.0f) return Answer(on_octahedron(ray.xy), vec4(0.0f));
    const ivec2 hit = origin + nearest_int(ray.xy);
    const vec3 point = point_at(pass.view, hit, load_held(pass.depth, hit));
    const vec3 before = reproject(pass.view, pass.reprojection, point);
    const vec4 color = load_held(pass.previous_color, previous_color_texel(pass.reprojection, before));
    return Answer(point - glossy.point, premultiplied(vec4(color.rgb * pass.reprojection.gain, ray.w)));
}

Moments gather_rays(ivec2 pixel, const GlossyPoint glossy, uint normal, vec4 own_ray) {
    const Answer own = answer_of(glossy, pixel, own_ray);
    if (!has_lobe(glossy, own_ray)) return moments_of(own.light, 1.0f);
    Moments rays = moments_of(own.light, own_ray_weight(glossy, own.way, own_ray));
    const vec3 world_normal = unpack_direction(normal);
    const vec2 turn = disc_turn(noise_index(pass.noise, pixel), glossy.roughness);
    for (uint i = 0u; i < pass.neighbours; ++i) {
        const ivec2 neighbour = pixel + nearest_int(turned(pass.disc[i], turn));
        if (!is_inside(neighbour, size_of(pass.rays))) continue;
        const vec4 ray = load(pass.rays, neighbour);
        const bool joined =
            is_same_surface(world_normal, glossy.point.z, load(pass.normals, neighbour).x, load(pass.depth, neighbour));
        if (!is_lobe_ray(ray) || !joined) continue;
        const Answer answer = answer_of(glossy, neighbour, ray);
        const float weight = ray_weight(glossy, answer.way, ray.z);
        TRACE(weight);
        rays = with_sample(rays, answer.light, weight);
    }
    return rays;
}

Recalled recall(vec3 point) {
    const vec3 before = reproject(pass.view, pass.reprojection, point);
    const Quad quad = quad_at(before.xy - 0.5f);
    Recalled recalled = nothing_recalled();
    for (int i = 0; i < 4; ++i) {
        const ivec2 source = quad_texel(quad, i);
        const bool same_depth = is_near_depth(load_held(pass.previous_depth, source), before.z, kShownDepthTolerance);
        const bool survives = is_inside(source, size_of(pass.rays)) && same_depth;
        recalled = with_recalled(recalled, premultiplied(load_held(pass.previous_reflection, source)), 0.0f,
                                 survives ? quad_weight(quad, i) : 0.0f);
    }
    return recalled;
}

void run(ivec2 pixel) {
    const vec4 own_ray = load(pass.rays, pixel);
    vec4 light = vec4(0.0f);
    if (own_ray.w != 0.0f) {
        const float roughness = unpack_unorm16x2(load(pass.finish, pixel).x).x;
        const float strength = hand_over(roughness, pass.roughness_cutoff) * pass.intensity;
        if (strength > 0.0f) {
            const uint normal = load(pass.normals, pixel).x;
            const GlossyPoint glossy = glossy_point(pass.view, pixel, load(pass.depth, pixel), normal, roughness);
            const Spread spread = spread_of(gather_rays(pixel, glossy, normal, own_ray), kLobeHistoryDeviations);
            TRACE(spread.mean);
            light = spread.mean * strength;
            if (pass.previous_reflection.width > 0u && has_lobe(glossy, own_ray)) {
                const Recalled recalled = recall(glossy.point);
                TRACE(recalled.weight);
                if (recalled.weight >= kLeastHistoryWeight)
                    light =
                        accumulated_lobe(spread, strength, recalled_light(recalled, pass.reprojection.gain), roughness);
            }
        }
    }
    store(pass.reflection, pixel, unpremultiplied(light));
}

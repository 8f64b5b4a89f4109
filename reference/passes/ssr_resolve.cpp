#include "common/layout/passes/ssr_resolve.h"

#include "common/shading/lobe_reflection.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

struct Answer {
    Vec3 way;
    Vec4 light;  ///< Premultiplied by the hit's confidence.
};

/// What the ray of the pixel `origin` found, as `glossy` sees it.
FORMULA Answer answer_of(const SsrResolve& pass, const GlossyPoint& glossy, const Ivec2& origin, const Vec4& ray,
                         Mask active) {
    Answer answer{.way = on_octahedron(xy(ray)), .light = Vec4(0.0f)};
    const Mask is_hit = active && ray.w > 0.0f;
    if (!any(is_hit)) return answer;
    const Ivec2 hit = origin + nearest_int(xy(ray));
    const Vec3 point = point_at(pass.view, hit, load_held(pass.depth, hit));
    const Vec3 before = reproject(pass.view, pass.reprojection, point);
    const Vec4 color = load_held(pass.previous_color, previous_color_texel(pass.reprojection, before));
    return {select(is_hit, point - glossy.point, answer.way),
            select(is_hit, premultiplied(Vec4(xyz(color) * pass.reprojection.gain, ray.w)), answer.light)};
}

FORMULA Moments gather_rays(const SsrResolve& pass, const Pixel& pixel, const GlossyPoint& glossy, Uint normal,
                            const Vec4& own_ray, Mask active) {
    const Answer own = answer_of(pass, glossy, pixel, own_ray, active);
    const Mask rough = active && has_lobe(glossy, own_ray);
    if (!any(rough)) return moments_of(own.light, 1.0f);
    Moments rays = moments_of(own.light, select(rough, own_ray_weight(glossy, own.way, own_ray), 1.0f));
    const Vec3 world_normal = unpack_direction(normal);
    const Vec2 turn = disc_turn(noise_index(pass.noise, pixel), glossy.roughness);
    for (uint i = 0; i < pass.neighbours; ++i) {
        const Ivec2 neighbour = pixel + nearest_int(turned(pass.disc[i], turn));
        const Vec4 ray = load(pass.rays, neighbour);
        const Mask counts =
            rough && is_inside(neighbour, size_of(pass.rays)) && is_lobe_ray(ray) &&
            is_same_surface(world_normal, glossy.point.z, load(pass.normals, neighbour).x, load(pass.depth, neighbour));
        if (!any(counts)) continue;
        const Answer answer = answer_of(pass, glossy, neighbour, ray, counts);
        const Real weight = select(counts, ray_weight(glossy, answer.way, ray.z), 0.0f);
        TRACE(weight);
        rays = with_sample(rays, answer.light, weight);
    }
    return rays;
}

FORMULA Recalled recall(const SsrResolve& pass, const Pixel& pixel, const Vec3& point) {
    const Vec3 before = reproject(pass.view, pass.reprojection, point);
    const Quad quad = quad_at(xy(before) - 0.5f);
    const ShiftedPixel corner(pixel, quad.corner - pixel);
    Recalled recalled = nothing_recalled();
    for (int i = 0; i < 4; ++i) {
        const Mask survives =
            is_inside(quad_texel(quad, i), size_of(pass.rays)) &&
            is_near_depth(corner.load(pass.previous_depth, {i & 1, i >> 1}), before.z, kShownDepthTolerance);
        recalled = with_recalled(recalled, premultiplied(corner.load(pass.previous_reflection, {i & 1, i >> 1})), 0.0f,
                                 select(survives, quad_weight(quad, i), 0.0f));
    }
    return recalled;
}

}  // namespace

void run(const SsrResolve& pass) {
    for_each_pixel(pass.reflection, [&](const Pixel& pixel) {
        const Vec4 own_ray = load(pass.rays, pixel);
        const Real roughness = unpack_unorm16x2(load(pass.finish, pixel).x).x;
        const Real strength = hand_over(roughness, pass.roughness_cutoff) * pass.intensity;
        const Mask active = own_ray.w != 0.0f && strength > 0.0f;
        Vec4 light(0.0f);
        if (any(active)) {
            const Uint normal = load(pass.normals, pixel).x;
            const GlossyPoint glossy =
                glossy_point(pass.view, pixel, select(active, load(pass.depth, pixel), 1.0f), normal, roughness);
            const Spread spread =
                spread_of(gather_rays(pass, pixel, glossy, normal, own_ray, active), kLobeHistoryDeviations);
            TRACE(spread.mean);
            light = spread.mean * strength;
            const Mask rough = active && has_lobe(glossy, own_ray);
            if (pass.previous_reflection.width > 0 && any(rough)) {
                const Recalled recalled = recall(pass, pixel, glossy.point);
                TRACE(recalled.weight);
                light = select(
                    rough && recalled.weight >= kLeastHistoryWeight,
                    accumulated_lobe(spread, strength, recalled_light(recalled, pass.reprojection.gain), roughness),
                    light);
            }
        }
        store(pass.reflection, pixel, select(active, unpremultiplied(light), Vec4(0.0f)));
    });
}

END_FORMULAS

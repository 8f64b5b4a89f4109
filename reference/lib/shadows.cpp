#include "reference/lib/shadows.h"

#include "common/shading/local_shadow.h"
#include "common/shading/sun_shadow.h"

BEGIN_FORMULAS

namespace {

/// kCount texels of a row, in one read for each lane.
template <int kCount>
FORMULA auto load_run(const ReadR32f& maps, Uint first) {
    return from_words(gather_words<kCount, 1>(maps.data()->words, held_inside(maps, first)));
}

FORMULA Vec4 load_casters(const ReadR32f& maps, const MapPoint& point, const ComparedQuad& quad) {
    const Uint first = texel_at_corner(point, quad.corner, maps.width);
    return {unpack_float2(load_run<2>(maps, first)), unpack_float2(load_run<2>(maps, first + maps.width))};
}

FORMULA Real tap(const ReadR32f& maps, const MapPoint& point, const Vec2& offset) {
    const ComparedQuad quad = quad_around(point.position + offset);
    return bilinear_light(point, quad, load_casters(maps, point, quad));
}

template <std::size_t kPairs>
Real filter_disc(const ReadR32f& maps, const MapPoint& point, const Float2 (&offsets)[kPairs], const Vec2& axis) {
    Real sum = 0.0f;
    for (const Float2& unturned : offsets) {
        const Vec2 offset = turned(unturned, axis);
        sum += tap(maps, point, offset) + tap(maps, point, -offset);
    }
    return sum * (0.5f / kPairs);
}

FORMULA Real soft_light(const SunLight& sun, const MapPoint& point, const Vec2& turn, Real search, Mask active) {
    const ComparedQuad quad = quad_around(point.position);
    const Vec4 casters = load_casters(sun.maps, point, quad);
    const Real centre = bilinear_light(point, quad, casters);
    const Real highest = max(max(casters.x, casters.y), max(casters.z, casters.w));
    Real blockers = select(centre < 1.0f, 1.0f, 0.0f);
    Real total_height = (highest - point.depth) * blockers;
    const Vec2 axis = turn * search;
    for (const Float2& offset : kBlockerOffsets) {
        const Vec2 corner = floor(point.position + turned(offset, axis));
        const Real caster = load(sun.maps, texel_at_corner(point, corner, sun.maps.width));
        const Mask blocked = blocks(point, rise_at(point, corner), caster);
        blockers += select(blocked, 1.0f, 0.0f);
        total_height += select(blocked, caster - point.depth, 0.0f);
    }
    TRACE(blockers);
    const Mask settled = blockers == 0.0f || (blockers == to_real(kBlockerSamples) && centre == 0.0f);
    if (!any(active && !settled)) return centre;
    const Real penumbra = penumbra_radius(sun, total_height, blockers);
    TRACE(penumbra);
    return select(settled, centre, filter_disc(sun.maps, point, kSoftOffsets, turn * tap_radius(penumbra)));
}

}  // namespace

Real cascade_visibility(const SunLight& sun, const View& view, bool soft, const Vec2& pixel, Real depth,
                        const Vec3& position, const Vec3& normal, Mask active) {
    const Real strength = shadow_strength(sun, view, position, depth);
    const Vec3 anywhere = along_sun(sun, position - sun.anchor);
    const CascadeChoice choice = choose_cascade(sun, anywhere);
    TRACE(choice.first);
    TRACE(choice.next_share);
    const Mask covered = active && choice.first != kCascades && strength > 0.0f;
    if (!any(covered)) return 1.0f;
    const Vec3 in_light = select(covered, anywhere, Vec3(0.0f));
    const Vec3 light_normal = along_sun(sun, normal);
    const Vec2 turn = circle_point(filter_noise(sun, pixel));
    Real light = 0.0f;
    for (uint i = 0; i < 2; ++i) {
        const Mask lanes = i == 0 ? covered : covered && choice.next_share > 0.0f;
        if (!any(lanes)) break;
        const Vec4 cascade = cascade_at(sun, choice.first + i);
        MapPoint point = cascade_point(sun, choice.first + i, cascade, in_light, light_normal);
        point.position = select(lanes, point.position, Vec2(sun.half_side));
        TRACE(point.position);
        TRACE(point.depth);
        const Real filtered = soft ? soft_light(sun, point, turn, search_radius(sun, cascade, in_light), lanes)
                                   : filter_disc(sun.maps, point, kCheapOffsets, turn * kCheapRadiusTexels);
        TRACE(filtered);
        light = i == 0 ? filtered : select(lanes, lerp(light, filtered, choice.next_share), light);
    }
    return select(covered, lerp(1.0f, light, strength), 1.0f);
}

Real sun_visibility(const Lighting& lighting, const Surface& surface, Mask active) {
    if ((lighting.features & kLightingSunShadows) == 0) return 1.0f;
    return cascade_visibility(lighting.sun, lighting.view, (lighting.features & kLightingSoftShadows) != 0,
                              surface.pixel, surface.depth, surface.position,
                              lit_side(surface.geometric_normal, surface.normal, lighting.sun.towards), active);
}

Real local_visibility(const Lighting& lighting, const LightRecord& light, const Surface& surface, Mask active) {
    const LocalShadows& shadows = lighting.local_shadows;
    if (!any(active)) return 1.0f;
    const Vec3 from_light = select(active, surface.position - light.position, Vec3(1.0f));
    const MapPoint point = face_point(shadows, element(shadows.lights, light.shadow), from_light,
                                      lit_side(surface.geometric_normal, surface.normal, -from_light));
    TRACE(point.position);
    TRACE(point.depth);
    const Vec2 middle = floor(point.position);
    const Vec3 across = spline_weights(point.position.x - middle.x);
    const Vec3 down = spline_weights(point.position.y - middle.y);
    Uint first = texel_at_corner(point, middle - 1.0f, shadows.maps.width);
    Real rise = rise_at(point, middle - 1.0f);
    Real shade = 0.0f;
    for (int row = 0; row < 3; ++row) {
        shade += row_shade(point, rise, xyz(unpack_float4(load_run<4>(shadows.maps, first))), across) * down[row];
        first += shadows.maps.width;
        rise += point.gradient.y;
    }
    TRACE(shade);
    return light_after(shade);
}

END_FORMULAS

#include "common/shading/sectors.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

FORMULA Real depth_or_sky(const SectorGather& pass, const Ivec2& pixel) {
    const Mask inside = is_inside(pixel, size_of(pass.depth));
    return select(inside, load(pass.depth, select(inside, index_of(pass.depth, pixel), 0u)), kSkyDepth);
}

FORMULA Vec4 depths_around(const SectorGather& pass, const Ivec2& pixel, int reach) {
    return {depth_or_sky(pass, pixel + Ivec2(-reach, 0)), depth_or_sky(pass, pixel + Ivec2(reach, 0)),
            depth_or_sky(pass, pixel + Ivec2(0, -reach)), depth_or_sky(pass, pixel + Ivec2(0, reach))};
}

FORMULA Real sample_depth(const SectorGather& pass, const Ivec2& pixel) {
    const Ivec2 edge = clamp(pixel, Ivec2(0), size_of(pass.depth) - 1);
    const Real depth = load(pass.depth, edge);
    const Mask outside = edge.x != pixel.x || edge.y != pixel.y;
    if (!any(outside)) return depth;
    return select(outside, continued_depth(depth, depth_or_sky(pass, edge + edge - pixel)), depth);
}

/// The depth at `offset` from `pixel`, and that opposite.
FORMULA Vec2 sample_depths(const SectorGather& pass, const Ivec2& pixel, const Vec2& offset) {
    return {sample_depth(pass, pixel + nearest_int(offset)), sample_depth(pass, pixel - nearest_int(offset))};
}

FORMULA void cover(const SectorGather& pass, const Receiver& receiver, const Slice& slice, float side,
                   const Occluder& occluder, Uint& covered, Vec3& bounce) {
    const Mask occludes = can_occlude(occluder, pass.radius);
    if (!any(occludes)) return;
    const Vec2 cosines = sample_cosines(occluder, pass.thickness);
    const Uint fresh = select(occludes, covered_sectors(slice, side, cosines, pass.margin) & ~covered, 0u);
    TRACE(fresh);
    covered |= fresh;
    if ((pass.features & kGatherIndirect) == 0 || !any(fresh != 0u)) return;

    const Vec3 before = reproject(pass.view, pass.reprojection, sample_point(pass.view, receiver, occluder.source));
    const Ivec2 source = previous_color_texel(pass.reprojection, before);
    const Mask shown = fresh != 0u && is_inside(source, size_of(pass.previous_color));
    const Vec4 color = load(pass.previous_color, select(shown, index_of(pass.previous_color, source), 0u));
    const Real weight = bounce_weight(receiver, slice, side, cosines.x, fresh);
    bounce = select(shown, bounce + bounce_color(color, pass.reprojection.gain) * weight, bounce);
}

/// After an overshoot, the last step is spent on the place where its surface meets the radius.
FORMULA Occluder last_occluder(const SectorGather& pass, const Ivec2& pixel, const Receiver& receiver,
                               const Slice& slice, float side, const Occluder& stepped, const Vec2& overshoot) {
    if (!any(overshoot.x != 0.0f)) return stepped;
    const Vec3 source(offset_along(slice, overshoot.x * side), overshoot.y);
    const Vec2 pace = offset_along(slice, kSlopePixels) * side;
    const Vec2 around = sample_depths(pass, pixel + nearest_int(xy(source)), pace);
    const Occluder slid = slid_within(pass.view, receiver, source, pace, around, pass.radius, pass.thickness);
    return either(overshoot.x != 0.0f && is_within(slid, pass.radius), slid, stepped);
}

/// `overshoots` and `covered` are for the side ahead and the one behind.
FORMULA void take_step(const SectorGather& pass, const Ivec2& pixel, const Receiver& receiver, const Slice& slice,
                       Real pixels, bool last, Vec4& overshoots, Uvec2& covered, Vec3& bounce) {
    const Vec2 offset = offset_along(slice, pixels);
    const Vec2 depths = sample_depths(pass, pixel, offset);
    const Occluder unit_step = sidestep(pass.view, receiver, offset);
    Occluder ahead = occluder_at(receiver, unit_step, 1.0f, depths.x);
    Occluder behind = occluder_at(receiver, unit_step, -1.0f, depths.y);
    overshoots = Vec4(with_overshoot(xy(overshoots), ahead, pixels, pass.radius),
                      with_overshoot(zw(overshoots), behind, pixels, pass.radius));
    if (last) ahead = last_occluder(pass, pixel, receiver, slice, 1.0f, ahead, xy(overshoots));
    cover(pass, receiver, slice, 1.0f, ahead, covered.x, bounce);
    if (last) behind = last_occluder(pass, pixel, receiver, slice, -1.0f, behind, zw(overshoots));
    cover(pass, receiver, slice, -1.0f, behind, covered.y, bounce);
}

FORMULA Vec4 gather_sectors(const SectorGather& pass, const Pixel& texel, Real depth) {
    const Ivec2 pixel = texel + texel;
    const Receiver receiver = receiver_at(pass.view, pixel, depth, depths_around(pass, pixel, 1), pass.radius);
    TRACE(receiver.normal);
    const Vec2 random = plastic_sequence(noise_index(pass.noise, texel));
    const uint steps = pass.features >> kGatherStepsShift;
    Vec2 turn = circle_point(random.x * 0.5f * pass.inverse_slices);
    Uint covered_count = 0u;
    Vec3 bounce(0.0f);
    for (uint index = 0; index < pass.slices; ++index) {
        const Slice slice = slice_at(receiver, turn);
        const Real jitter = fraction(random.y + golden_sequence(index));
        Vec4 overshoots(0.0f);
        Uvec2 covered(0u);
        for (uint step_index = 0; step_index < steps; ++step_index) {
            const Real pixels = step_pixels(receiver, (to_real(step_index) + jitter) * pass.inverse_steps);
            take_step(pass, pixel, receiver, slice, pixels, step_index + 1 == steps, overshoots, covered, bounce);
        }
        TRACE(overshoots);
        TRACE(covered);
        covered_count += count_bits(covered.x) + count_bits(covered.y);
        turn = turned(turn, pass.slice_turn);
    }
    TRACE(bounce);
    return gathered_light(bounce, covered_count, pass.inverse_slices, pass.least_visibility);
}

}  // namespace

void run(const SectorGather& pass) {
    for_each_pixel(pass.gathered, [&](const Pixel& texel) {
        const Real depth = load(pass.depth, texel + texel);
        const Mask active = depth < kSkyDepth;
        store(pass.edges, texel, edge_weights(pass.view, depth, depths_around(pass, texel + texel, 2)));
        Vec4 light(0.0f, 0.0f, 0.0f, 1.0f);
        if (any(active)) light = select(active, gather_sectors(pass, texel, select(active, depth, 1.0f)), light);
        store(pass.gathered, texel, light);
    });
}

END_FORMULAS

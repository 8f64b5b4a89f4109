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

FORMULA void take_sample(const SectorGather& pass, const Ivec2& pixel, const Receiver& receiver, const Slice& slice,
                         float side, const Vec2& offset, Mask active, Uint& covered, Vec3& bounce) {
    const Vec3 delta = sample_delta(pass.view, receiver, offset, sample_depth(pass, pixel + nearest_int(offset)));
    const Mask occludes = active && can_occlude(receiver, delta, pass.radius);
    if (!any(occludes)) return;
    const Vec2 cosines = sample_cosines(receiver, delta, pass.thickness);
    const Uint fresh = select(occludes, covered_sectors(slice, side, cosines, pass.margin) & ~covered, 0u);
    TRACE(fresh);
    covered |= fresh;
    if ((pass.features & kGatherIndirect) == 0 || !any(fresh != 0u)) return;

    const Vec3 before = reproject(pass.view, pass.reprojection, receiver.point + delta);
    const Ivec2 source = previous_color_texel(pass.reprojection, before);
    const Mask seen = fresh != 0u && is_inside(source, size_of(pass.previous_color));
    const Vec4 color = load(pass.previous_color, select(seen, index_of(pass.previous_color, source), 0u));
    const Real weight = bounce_weight(receiver, slice, side, cosines.x, fresh);
    bounce = select(seen, bounce + bounce_color(color, pass.reprojection.gain) * weight, bounce);
}

FORMULA Vec4 gather_sectors(const SectorGather& pass, const Pixel& texel, Real depth, Mask active) {
    const Ivec2 pixel = texel + texel;
    const Receiver receiver = receiver_at(pass.view, pixel, depth, depths_around(pass, pixel, 1), pass.radius);
    TRACE(receiver.normal);
    const Vec2 random = plastic_sequence(noise_index(pass.noise, texel));
    const uint steps = pass.features >> kGatherStepsShift;
    Vec2 heading = circle_point(random.x * 0.5f * pass.inverse_slices);
    Uint covered_count = 0u;
    Vec3 bounce(0.0f);
    for (uint index = 0; index < pass.slices; ++index) {
        const Slice slice = slice_along(receiver, heading);
        const Real jitter = fraction(random.y + golden_sequence(index));
        Uint covered = 0u;
        for (uint step_index = 0; step_index < steps; ++step_index) {
            const Vec2 offset = step_offset(receiver, heading, (to_real(step_index) + jitter) * pass.inverse_steps);
            take_sample(pass, pixel, receiver, slice, 1.0f, offset, active, covered, bounce);
            take_sample(pass, pixel, receiver, slice, -1.0f, -offset, active, covered, bounce);
        }
        TRACE(covered);
        covered_count += count_bits(covered);
        heading = turned(heading, pass.slice_turn);
    }
    TRACE(bounce);
    return gathered_light(bounce, covered_count, pass.inverse_slices, pass.least_visibility);
}

}  // namespace

void run(const SectorGather& pass) {
    for_each_pixel(pass.gathered, [&](const Pixel& texel) {
        const Real depth = load(pass.depth, texel + texel);
        const Mask active = depth < kSkyDepth;
        store(pass.edges, texel, edge_weights(depth, depths_around(pass, texel + texel, 2)));
        Vec4 light(0.0f, 0.0f, 0.0f, 1.0f);
        if (any(active))
            light = select(active, gather_sectors(pass, texel, select(active, depth, 1.0f), active), light);
        store(pass.gathered, texel, light);
    });
}

END_FORMULAS

#include "common/shading/sectors.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(SectorGather)

float depth_or_sky(ivec2 pixel) { return is_inside(pixel, size_of(pass.depth)) ? load(pass.depth, pixel) : kSkyDepth; }

vec4 depths_around(ivec2 pixel, int reach) {
    return vec4(depth_or_sky(pixel + ivec2(-reach, 0)), depth_or_sky(pixel + ivec2(reach, 0)),
                depth_or_sky(pixel + ivec2(0, -reach)), depth_or_sky(pixel + ivec2(0, reach)));
}

float sample_depth(ivec2 pixel) {
    const ivec2 edge = clamp(pixel, ivec2(0), size_of(pass.depth) - 1);
    const float depth = load(pass.depth, edge);
    return edge == pixel ? depth : continued_depth(depth, depth_or_sky(edge + edge - pixel));
}

// The depth at `offset` from `pixel`, and that opposite.
vec2 sample_depths(ivec2 pixel, vec2 offset) {
    const vec2 room = to_real(min(pixel, size_of(pass.depth) - 1 - pixel));
    const ivec2 whole = nearest_int(offset);
    if (any(greaterThan(abs(offset), room))) return vec2(sample_depth(pixel + whole), sample_depth(pixel - whole));
    const uint centre = index_of(pass.depth, pixel);
    return vec2(load(pass.depth, centre + index_of(pass.depth, whole)),
                load(pass.depth, centre - index_of(pass.depth, whole)));
}

void cover(const Receiver receiver, const Slice slice, float side, const Occluder occluder, inout uint covered,
           inout vec3 bounce) {
    if (!can_occlude(occluder, pass.radius)) return;
    const vec2 cosines = sample_cosines(occluder, pass.thickness);
    const uint fresh = covered_sectors(slice, side, cosines, pass.margin) & ~covered;
    TRACE(fresh);
    covered |= fresh;
    if ((kFeatures & kGatherIndirect) == 0u || fresh == 0u) return;

    const vec3 before = reproject(pass.view, pass.reprojection, sample_point(pass.view, receiver, occluder.source));
    const ivec2 source = previous_color_texel(pass.reprojection, before);
    if (!is_inside(source, size_of(pass.previous_color))) return;
    const vec4 color = load(pass.previous_color, source);
    const float weight = bounce_weight(receiver, slice, side, cosines.x, fresh);
    bounce += bounce_color(color, pass.reprojection.gain) * weight;
}

// After an overshoot, the last step is spent on the place where its surface meets the radius.
Occluder last_occluder(ivec2 pixel, const Receiver receiver, const Slice slice, float side, const Occluder stepped,
                       vec2 overshoot) {
    if (overshoot.x == 0.0f) return stepped;
    const vec3 source = vec3(offset_along(slice, overshoot.x * side), overshoot.y);
    const vec2 pace = offset_along(slice, kSlopePixels) * side;
    const vec2 around = sample_depths(pixel + nearest_int(source.xy), pace);
    const Occluder slid = slid_within(pass.view, receiver, source, pace, around, pass.radius, pass.thickness);
    return either(is_within(slid, pass.radius), slid, stepped);
}

// `overshoots` and `covered` are for the side ahead and the one behind.
void take_step(ivec2 pixel, const Receiver receiver, const Slice slice, float pixels, bool last, inout vec4 overshoots,
               inout uvec2 covered, inout vec3 bounce) {
    const vec2 offset = offset_along(slice, pixels);
    const vec2 depths = sample_depths(pixel, offset);
    const Occluder unit_step = sidestep(pass.view, receiver, offset);
    Occluder ahead = occluder_at(receiver, unit_step, 1.0f, depths.x);
    overshoots.xy = with_overshoot(overshoots.xy, ahead, pixels, pass.radius);
    if (last) ahead = last_occluder(pixel, receiver, slice, 1.0f, ahead, overshoots.xy);
    cover(receiver, slice, 1.0f, ahead, covered.x, bounce);
    Occluder behind = occluder_at(receiver, unit_step, -1.0f, depths.y);
    overshoots.zw = with_overshoot(overshoots.zw, behind, pixels, pass.radius);
    if (last) behind = last_occluder(pixel, receiver, slice, -1.0f, behind, overshoots.zw);
    cover(receiver, slice, -1.0f, behind, covered.y, bounce);
}

vec4 gather_sectors(ivec2 texel, float depth) {
    const ivec2 pixel = texel + texel;
    const Receiver receiver = receiver_at(pass.view, pixel, depth, depths_around(pixel, 1), pass.radius);
    TRACE(receiver.normal);
    const vec2 random = plastic_sequence(noise_index(pass.noise, texel));
    const uint steps = kFeatures >> kGatherStepsShift;
    vec2 turn = circle_point(random.x * 0.5f * pass.inverse_slices);
    uint covered_count = 0u;
    vec3 bounce = vec3(0.0f);
    for (uint index = 0u; index < pass.slices; ++index) {
        const Slice slice = slice_at(receiver, turn);
        const float jitter = fraction(random.y + golden_sequence(index));
        vec4 overshoots = vec4(0.0f);
        uvec2 covered = uvec2(0u);
        for (uint step_index = 0u; step_index + 1u < steps; ++step_index) {
            const float pixels = step_pixels(receiver, (to_real(step_index) + jitter) * pass.inverse_steps);
            take_step(pixel, receiver, slice, pixels, false, overshoots, covered, bounce);
        }
        const float pixels = step_pixels(receiver, (to_real(steps - 1u) + jitter) * pass.inverse_steps);
        take_step(pixel, receiver, slice, pixels, true, overshoots, covered, bounce);
        TRACE(overshoots);
        TRACE(covered);
        covered_count += count_bits(covered.x) + count_bits(covered.y);
        turn = turned(turn, pass.slice_turn);
    }
    TRACE(bounce);
    return gathered_light(bounce, covered_count, pass.inverse_slices, pass.least_visibility);
}

void run(ivec2 texel) {
    const float depth = load(pass.depth, texel + texel);
    store(pass.edges, texel, edge_weights(pass.view, depth, depths_around(texel + texel, 2)));
    store(pass.gathered, texel, depth < kSkyDepth ? gather_sectors(texel, depth) : vec4(0.0f, 0.0f, 0.0f, 1.0f));
}

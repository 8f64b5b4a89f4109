#include "common/shading/sectors.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

PIXEL_PASS(SectorGather)

float depth_or_sky(ivec2 pixel) { return is_inside(pixel, size_of(pass.depth)) ? load(pass.depth, pixel) : kSkyDepth; }

vec4 depths_around(ivec2 pixel, int reach) {
    return vec4(depth_or_sky(pixel + ivec2(-reach, 0)), depth_or_sky(pixel + ivec2(reach, 0)),
                depth_or_sky(pixel + ivec2(0, -reach)), depth_or_sky(pixel + ivec2(0, reach)));
}

float continued_sample(ivec2 pixel) {
    const ivec2 edge = clamp(pixel, ivec2(0), size_of(pass.depth) - 1);
    const float depth = load(pass.depth, edge);
    return edge == pixel ? depth : continued_depth(depth, depth_or_sky(edge + edge - pixel));
}

// `room` is the way from `pixel` to the nearer edge of the screen on each axis.
vec2 sample_depths(ivec2 pixel, vec2 room, vec2 offset) {
    const ivec2 whole = nearest_int(offset);
    if (abs(offset.x) > room.x || abs(offset.y) > room.y)
        return vec2(continued_sample(pixel + whole), continued_sample(pixel - whole));
    const uint centre = index_of(pass.depth, pixel);
    return vec2(load(pass.depth, centre + index_of(pass.depth, whole)),
                load(pass.depth, centre - index_of(pass.depth, whole)));
}

void take_sample(const Receiver receiver, const Slice slice, float side, vec2 offset, float sample_depth,
                 inout uint covered, inout vec3 bounce) {
    const vec3 delta = sample_delta(pass.view, receiver, offset, sample_depth);
    if (!can_occlude(receiver, delta, pass.radius)) return;
    const vec2 cosines = sample_cosines(receiver, delta, pass.thickness);
    const uint fresh = covered_sectors(slice, side, cosines, pass.margin) & ~covered;
    TRACE(fresh);
    covered |= fresh;
    if ((kFeatures & kGatherIndirect) == 0u || fresh == 0u) return;

    const vec3 before = reproject(pass.view, pass.reprojection, receiver.point + delta);
    const ivec2 source = previous_color_texel(pass.reprojection, before);
    if (!is_inside(source, size_of(pass.previous_color))) return;
    const vec4 color = load(pass.previous_color, source);
    const float weight = bounce_weight(receiver, slice, side, cosines.x, fresh);
    bounce += bounce_color(color, pass.reprojection.gain) * weight;
}

vec4 gather_sectors(ivec2 texel, float depth) {
    const ivec2 pixel = texel + texel;
    const Receiver receiver = receiver_at(pass.view, pixel, depth, depths_around(pixel, 1), pass.radius);
    TRACE(receiver.normal);
    const vec2 random = plastic_sequence(noise_index(pass.noise, texel));
    const uint steps = kFeatures >> kGatherStepsShift;
    vec2 heading = circle_point(random.x * 0.5f * pass.inverse_slices);
    const vec2 room = to_real(min(pixel, size_of(pass.depth) - 1 - pixel));
    uint covered_count = 0u;
    vec3 bounce = vec3(0.0f);
    for (uint index = 0u; index < pass.slices; ++index) {
        const Slice slice = slice_along(receiver, heading);
        const float jitter = fraction(random.y + golden_sequence(index));
        uint covered = 0u;
        for (uint step_index = 0u; step_index < steps; ++step_index) {
            const vec2 offset = step_offset(receiver, heading, (to_real(step_index) + jitter) * pass.inverse_steps);
            const vec2 depths = sample_depths(pixel, room, offset);
            take_sample(receiver, slice, 1.0f, offset, depths.x, covered, bounce);
            take_sample(receiver, slice, -1.0f, -offset, depths.y, covered, bounce);
        }
        TRACE(covered);
        covered_count += count_bits(covered);
        heading = turned(heading, pass.slice_turn);
    }
    TRACE(bounce);
    return gathered_light(bounce, covered_count, pass.inverse_slices, pass.least_visibility);
}

void run(ivec2 texel) {
    const float depth = load(pass.depth, texel + texel);
    store(pass.edges, texel, edge_weights(depth, depths_around(texel + texel, 2)));
    store(pass.gathered, texel, depth < kSkyDepth ? gather_sectors(texel, depth) : vec4(0.0f, 0.0f, 0.0f, 1.0f));
}

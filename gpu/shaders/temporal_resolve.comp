#include "common/layout/passes/temporal_resolve.h"
#include "common/shading/temporal.h"
#include "lib/pass.glsl"
#include "lib/screen_space.glsl"

GROUP_PASS(TemporalResolve, 256)

// The group's pixels and a border of one, each loaded and converted once.
const uint kBorderedSide = kTemporalTileSide + 2u;
const uint kBorderedPixels = kBorderedSide * kBorderedSide;
const uint kThreads = kTemporalTileSide * kTemporalTileSide;
shared vec4 tile[kBorderedPixels];
shared uvec2 tile_motion[kBorderedPixels];

struct Texels {
    uvec2 color;
    float depth;
    uvec2 motion;
};

Texels load_texels(ivec2 origin, uint place) {
    const ivec2 pixel = origin + ivec2(place % kBorderedSide, place / kBorderedSide) - 1;
    const uint index = index_of(pass.color, clamp(pixel, ivec2(0), size_of(pass.color) - 1));
    return Texels(load_bits(pass.color, index), load(pass.depth, index), load_bits(pass.motion, index));
}

void keep_texels(const Texels texels, uint place) {
    tile[place] = temporal_sample(unpack_half4(texels.color), texels.depth);
    tile_motion[place] = texels.motion;
}

Neighbourhood look_around(int place) {
    Neighbourhood around = neighbourhood_of(tile[place]);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            if (x != 0 || y != 0)
                around = with_neighbour(around, tile[place + y * int(kBorderedSide) + x], ivec2(x, y));
        }
    }
    return around;
}

vec4 filter_history(ivec2 pixel, vec2 shift) {
    const Quad quad = quad_at(shift);
    const ivec2 corner = pixel + quad.corner;
#define TAP(x, y) load_near(pass.previous_resolved, corner, ivec2(x, y))
    if (quad.share.x == 0.0f && quad.share.y == 0.0f) return TAP(0, 0);
    const vec4 across = catmull_rom(quad.share.x);
    const vec4 down = catmull_rom(quad.share.y);
    vec4 sum = (TAP(0, -1) * across.y + TAP(1, -1) * across.z) * down.x;
    sum += (TAP(-1, 0) * across.x + TAP(0, 0) * across.y + TAP(1, 0) * across.z + TAP(2, 0) * across.w) * down.y;
    sum += (TAP(-1, 1) * across.x + TAP(0, 1) * across.y + TAP(1, 1) * across.z + TAP(2, 1) * across.w) * down.z;
    sum += (TAP(0, 2) * across.y + TAP(1, 2) * across.z) * down.w;
    return sum * corner_correction(across, down);
}

void resolve(ivec2 pixel, int place) {
    const vec4 color = load(pass.color, pixel);
    const vec4 centre = tile[place];
    vec4 resolved = vec4(color.rgb, coverage_at(centre.w));
    float frames = 1.0f;
    if (pass.previous_resolved.width > 0u) {
        const Neighbourhood around = look_around(place);
        const vec4 motion =
            unpack_half4(tile_motion[place + around.to_nearest.y * int(kBorderedSide) + around.to_nearest.x]);
        TRACE(motion);
        const vec2 shift = held_motion(motion);
        const uint state = load_near(pass.previous_state, pixel, nearest_int(shift));
        // Read before it is known to be wanted, which it nearly always is, so that all the loads overlap.
        const vec4 filtered = filter_history(pixel, shift);
        if (is_inside(pixel + nearest_int(shift), size_of(pass.color)) &&
            !was_covered(state, around.low.w, motion, pass.inverse_stud)) {
            const vec4 history = clipped_history(around, filtered, shift, pass.gain);
            TRACE(history);
            frames = min(unpack_half2(state).y + 1.0f, pass.most_frames);
            resolved = blended_frames(history, centre, frames, color.w);
        }
    }
    store(pass.resolved, pixel, resolved);
    store(pass.state, pixel, pack_half2(vec2(state_depth(centre.w, pass.inverse_stud), frames)));
}

void run(uint group, uint thread) {
    const uint columns = (pass.color.width + kTemporalTileSide - 1u) / kTemporalTileSide;
    const ivec2 origin = ivec2(uvec2(group % columns, group / columns) * kTemporalTileSide);
    // The pass waits on memory, so all that does not depend on the motion is asked for at once.
    const Texels first = load_texels(origin, thread);
    if (thread + kThreads < kBorderedPixels) keep_texels(load_texels(origin, thread + kThreads), thread + kThreads);
    keep_texels(first, thread);
    barrier();
    const ivec2 offset = ivec2(thread % kTemporalTileSide, thread / kTemporalTileSide);
    if (!is_inside(origin + offset, size_of(pass.color))) return;
    TRACE_ITEM(origin + offset);
    resolve(origin + offset, (offset.y + 1) * int(kBorderedSide) + offset.x + 1);
}

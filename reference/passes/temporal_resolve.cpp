#include "common/layout/passes/temporal_resolve.h"

#include "common/shading/temporal.h"
#include "reference/lib/screen_space.h"

BEGIN_FORMULAS

namespace {

FORMULA Neighbourhood look_around(const TemporalResolve& pass, const Pixel& pixel, const Vec4& centre) {
    Neighbourhood around = neighbourhood_of(centre);
    for (int y = -1; y <= 1; ++y) {
        for (int x = -1; x <= 1; ++x) {
            if (x == 0 && y == 0) continue;
            const Vec4 value =
                temporal_sample(load_near(pass.color, pixel, {x, y}), load_near(pass.depth, pixel, {x, y}));
            around = with_neighbour(around, value, Ivec2(x, y));
        }
    }
    return around;
}

FORMULA Vec4 filter_history(const TemporalResolve& pass, const Pixel& pixel, const Vec2& shift) {
    const Quad quad = quad_at(shift);
    const ShiftedPixel corner(pixel, quad.corner);
    const auto tap = [&](int x, int y) __attribute__((always_inline)) {
        return corner.load(pass.previous_resolved, {x, y});
    };
    if (all(quad.share.x == 0.0f && quad.share.y == 0.0f)) return tap(0, 0);
    const Vec4 across = catmull_rom(quad.share.x);
    const Vec4 down = catmull_rom(quad.share.y);
    Vec4 sum = (tap(0, -1) * across.y + tap(1, -1) * across.z) * down.x;
    sum += (tap(-1, 0) * across.x + tap(0, 0) * across.y + tap(1, 0) * across.z + tap(2, 0) * across.w) * down.y;
    sum += (tap(-1, 1) * across.x + tap(0, 1) * across.y + tap(1, 1) * across.z + tap(2, 1) * across.w) * down.z;
    sum += (tap(0, 2) * across.y + tap(1, 2) * across.z) * down.w;
    return sum * corner_correction(across, down);
}

}  // namespace

void run(const TemporalResolve& pass) {
    for_each_pixel(pass.resolved, [&](const Pixel& pixel) {
        const Vec4 color = load(pass.color, pixel);
        const Vec4 centre = temporal_sample(color, load(pass.depth, pixel));
        Vec4 resolved(xyz(color), coverage_at(centre.w));
        Real frames = 1.0f;
        if (pass.previous_resolved.width > 0) {
            const Neighbourhood around = look_around(pass, pixel, centre);
            const Vec4 motion = ShiftedPixel(pixel, around.to_nearest).load(pass.motion);
            TRACE(motion);
            const Vec2 shift = held_motion(motion);
            const Uint state = ShiftedPixel(pixel, nearest_int(shift)).load(pass.previous_state);
            const Mask has_history = is_inside(pixel + nearest_int(shift), size_of(pass.color)) &&
                                     !was_covered(state, around.low.w, motion, pass.inverse_stud);
            if (any(has_history)) {
                const Vec4 history = clipped_history(around, filter_history(pass, pixel, shift), shift, pass.gain);
                TRACE(history);
                frames = select(has_history, min(unpack_half2(state).y + 1.0f, pass.most_frames), frames);
                resolved = select(has_history, blended_frames(history, centre, frames, color.w), resolved);
            }
        }
        store(pass.resolved, pixel, resolved);
        store(pass.state, pixel, pack_half2(Vec2(state_depth(centre.w, pass.inverse_stud), frames)));
    });
}

END_FORMULAS

// The formulas of temporal anti-aliasing.
#pragma once

#include "common/shading/screen_space.h"

BEGIN_FORMULAS

/// History is of a surface that has since moved away if it is nearer than this share of the depth expected.
constexpr float kUncoveredDepthShare = 0.95f;
constexpr float kTemporalDeviations = 1.25f;
/// The squared speed, in pixels a frame, from which history is held to those deviations, is one over this.
constexpr float kTighteningRate = 16.0f;
/// A wholly reactive pixel gives up this much of its history, and keeps the rest against aliasing.
constexpr float kMostReaction = 0.6f;

FORMULA Vec3 ycocg_from_rgb(In(Vec3) c) {
    const Real outer = (c.x + c.z) * 0.25f;
    return Vec3(c.y * 0.5f + outer, (c.x - c.z) * 0.5f, c.y * 0.5f - outer);
}

FORMULA Vec3 rgb_from_ycocg(In(Vec3) c) { return Vec3(c.x - c.z + c.y, c.x + c.z, c.x - c.z - c.y); }

/// A pixel as its neighbours see it: YCoCg and depth.
FORMULA Vec4 temporal_sample(In(Vec4) color, Real depth) { return Vec4(ycocg_from_rgb(xyz(color)), depth); }

/// The samples around a pixel. The last channels of `low` and `high` are the nearest depth and the farthest.
struct Neighbourhood {
    Moments moments;
    Vec4 low;
    Vec4 high;
    Ivec2 to_nearest;
};

FORMULA Neighbourhood neighbourhood_of(In(Vec4) centre) {
    Neighbourhood around;
    around.moments = moments_of(Vec4(xyz(centre), 0.0f), 1.0f);
    around.low = centre;
    around.high = centre;
    around.to_nearest = Ivec2(0);
    return around;
}

FORMULA Neighbourhood with_neighbour(In(Neighbourhood) around, In(Vec4) value, In(Ivec2) offset) {
    Neighbourhood next;
    next.moments = with_sample(around.moments, Vec4(xyz(value), 0.0f), 1.0f);
    next.low = min(around.low, value);
    next.high = max(around.high, value);
    next.to_nearest = select(value.w < around.low.w, offset, around.to_nearest);
    return next;
}

FORMULA Real coverage_at(Real depth) { return select(depth < kSkyDepth, 1.0f, 0.0f); }

/// A pixel's motion, short enough to be rounded and added to it. Anything longer ends off the screen anyway.
FORMULA Vec2 held_motion(In(Vec4) motion) { return clamp(xy(motion), Vec2(-16384.0f), Vec2(16384.0f)); }

FORMULA Mask was_covered(Uint previous_state, Real nearest_depth, In(Vec4) motion, float inverse_stud) {
    const Real expected = state_depth(nearest_depth * (1.0f + motion.z), inverse_stud);
    return unpack_half2(previous_state).x < expected * kUncoveredDepthShare;
}

/// The weights of the four texels around a place that lies `t` past the second.
FORMULA Vec4 catmull_rom(Real t) {
    const Real dip = t * (t - 1.0f) * 0.5f;
    const Real third = t * (0.5f + t * (2.0f - 1.5f * t));
    return Vec4(dip * (1.0f - t), 1.0f - dip - third, third, dip * t);
}

/// The history filter leaves out the four corners of its square, whose weights are tiny; this makes up for them.
FORMULA Real corner_correction(In(Vec4) across, In(Vec4) down) {
    return reciprocal(1.0f - (across.x + across.w) * (down.x + down.w));
}

/// At rest, history may be anything within the neighbourhood's range, so that fine detail holds still. In motion it is
/// held closer (Salvi 2016), so that nothing trails. Returns YCoCg and coverage.
FORMULA Vec4 clipped_history(In(Neighbourhood) around, In(Vec4) history, In(Vec2) motion, float gain) {
    const Spread spread = spread_of(around.moments, kTemporalDeviations);
    const Real tightness = min(norm_squared(motion) * kTighteningRate, 1.0f);
    const Vec3 low = lerp(xyz(around.low), max(xyz(spread.low), xyz(around.low)), tightness);
    const Vec3 high = lerp(xyz(around.high), min(xyz(spread.high), xyz(around.high)), tightness);
    return Vec4(min(max(ycocg_from_rgb(xyz(history) * gain), low), high),
                clamp(history.w, coverage_at(around.high.w), coverage_at(around.low.w)));
}

/// Each colour counts for less the brighter it is (Karis 2014), so that an edge against a lamp is as smooth on the
/// display as any other.
FORMULA Vec4 blended_frames(In(Vec4) history, In(Vec4) centre, Real frames, Real reactive) {
    const Real share = lerp(reciprocal(frames), Real(1.0f), saturate(reactive) * kMostReaction);
    const Real fresh = share * (1.0f + abs(history.x));
    const Real weight = divide(fresh, fresh + (1.0f - share) * (1.0f + abs(centre.x)));
    return Vec4(max(rgb_from_ycocg(lerp(xyz(history), xyz(centre), weight)), Vec3(0.0f)),
                lerp(history.w, coverage_at(centre.w), share));
}

END_FORMULAS

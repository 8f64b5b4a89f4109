// How much of the sky above a point a parallelogram covers. The point is at the origin and its horizon is z = 0.
#pragma once

#include "common/math/functions.h"
#include "common/math/vote.h"

BEGIN_FORMULAS

/// Its front is the side from which `half_width` turns clockwise into `half_height`.
struct Rect {
    Vec3 centre;
    Vec3 half_width;
    Vec3 half_height;
};

/// A corner, of any length, and the inverse of that length.
struct Spoke {
    Vec3 tip;
    Real scale;
};

FORMULA Spoke spoke_to(In(Vec3) tip) {
    Spoke spoke;
    spoke.tip = tip;
    spoke.scale = inverse_root(norm_squared(tip) + 1e-18f);
    return spoke;
}

FORMULA Spoke either(Mask mask, In(Spoke) a, In(Spoke) b) {
    Spoke spoke;
    spoke.tip = select(mask, a.tip, b.tip);
    spoke.scale = select(mask, a.scale, b.scale);
    return spoke;
}

/// Lambert's term for an edge: the normal of its plane through the origin, times the angle that it spans.
FORMULA Vec3 edge_integral(In(Spoke) from, In(Spoke) to) {
    const Real scale = from.scale * to.scale;
    // Crossing with the difference keeps the precision of a small, far edge.
    const Vec3 across = cross3(from.tip, to.tip - from.tip);
    const Real cosine_ = dot3(from.tip, to.tip) * scale;
    // An acute angle over its sine, within 3 parts in 10,000 and exact at 0.
    const Real t = 1.0f - abs(cosine_);
    Real stretch = 1.0f + t * (0.3321144f + t * (0.1543160f + t * (-0.0138199f + t * 0.0981859f)));
    if (any_lane(cosine_ < 0.0f))
        stretch = select(cosine_ < 0.0f, kPi * inverse_root(norm_squared(across * scale) + 1e-18f) - stretch, stretch);
    return across * (stretch * scale);
}

/// xy: the direction in which an edge rises through the horizon. zw: that in which it sets. Zeros where it does not.
FORMULA Vec4 horizon_crossing(In(Spoke) from, In(Spoke) to) {
    const Vec2 direction = xy(from.tip) * to.tip.z - xy(to.tip) * from.tip.z;
    const Real rises = select(from.tip.z < 0.0f && to.tip.z >= 0.0f, 1.0f, 0.0f);
    const Real sets = select(from.tip.z >= 0.0f && to.tip.z < 0.0f, -1.0f, 0.0f);
    return Vec4(direction * rises, direction * sets);
}

/// The part of an edge that is above the horizon, given where the outline rises above it and where it sets.
FORMULA Vec3 clipped_edge_integral(In(Spoke) from, In(Spoke) to, In(Spoke) rise, In(Spoke) set) {
    const Mask from_below = from.tip.z < 0.0f;
    const Mask to_below = to.tip.z < 0.0f;
    const Vec3 integral = edge_integral(either(from_below, rise, from), either(to_below, set, to));
    return select(from_below && to_below, Vec3(0.0f), integral);
}

/// The integral of the direction over the part of a rect's front that is above the horizon, over pi. Its z is the form
/// factor, and its length is 1 for the whole sky.
FORMULA Vec3 vector_form_factor(In(Rect) rect) {
    const Spoke a = spoke_to(rect.centre - rect.half_width - rect.half_height);
    const Spoke b = spoke_to(rect.centre + rect.half_width - rect.half_height);
    const Spoke c = spoke_to(rect.centre + rect.half_width + rect.half_height);
    const Spoke d = spoke_to(rect.centre - rect.half_width + rect.half_height);
    const Mask below = max(max(a.tip.z, b.tip.z), max(c.tip.z, d.tip.z)) < 0.0f;
    const Mask cut = !below && min(min(a.tip.z, b.tip.z), min(c.tip.z, d.tip.z)) < 0.0f;
    Spoke rise = a;
    Spoke set = a;
    Vec3 sum = Vec3(0.0f);
    if (any_lane(cut)) {
        const Vec4 crossings =
            horizon_crossing(a, b) + horizon_crossing(b, c) + horizon_crossing(c, d) + horizon_crossing(d, a);
        rise = spoke_to(rescale(Vec3(xy(crossings), 0.0f)));
        set = spoke_to(rescale(Vec3(zw(crossings), 0.0f)));
        sum = select(cut, edge_integral(set, rise), sum);
    }
    sum += clipped_edge_integral(a, b, rise, set);
    sum += clipped_edge_integral(b, c, rise, set);
    sum += clipped_edge_integral(c, d, rise, set);
    sum += clipped_edge_integral(d, a, rise, set);
    return sum * kInverseTwoPi;
}

/// Of the whole rect, whatever the horizon: Van Oosterom and Strackee 1983, for each of its two triangles.
FORMULA Real solid_angle(In(Rect) rect) {
    const Vec3 a = rect.centre - rect.half_width - rect.half_height;
    const Vec3 b = rect.centre + rect.half_width - rect.half_height;
    const Vec3 c = rect.centre + rect.half_width + rect.half_height;
    const Vec3 d = rect.centre - rect.half_width + rect.half_height;
    const Real volume = 4.0f * abs(dot3(rect.centre, cross3(rect.half_width, rect.half_height)));
    const Real diagonal = norm(a) * norm(c) + dot3(a, c);
    const Vec3 ends = a * norm(c) + c * norm(a);
    return 2.0f * (arc_tangent(volume, diagonal * norm(b) + dot3(ends, b)) +
                   arc_tangent(volume, diagonal * norm(d) + dot3(ends, d)));
}

END_FORMULAS

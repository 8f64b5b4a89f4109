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
    const Vec3 across = cross3(from.tip, to.tip - from.tip) * scale;
    const Real cosine_ = dot3(from.tip, to.tip) * scale;
    // An acute angle over its sine, within 4 parts in 100,000 and exact at 0.
    const Real t = 1.0f - abs(cosine_);
    Real stretch = 1.0f + t * (0.3337423f + t * (0.1263587f + t * (0.0912066f + t * (-0.0399755f + t * 0.0594237f))));
    if (any_lane(cosine_ < 0.0f))
        stretch = select(cosine_ < 0.0f, kPi * inverse_root(norm_squared(across) + 1e-18f) - stretch, stretch);
    return across * stretch;
}

/// The direction in which an edge crosses the horizon.
FORMULA Vec3 horizon_crossing(In(Spoke) from, In(Spoke) to) {
    return Vec3(xy(from.tip) * abs(to.tip.z) + xy(to.tip) * abs(from.tip.z), 0.0f);
}

/// The part of an edge that is above the horizon, given where the outline rises above it and where it sets.
FORMULA Vec3 clipped_edge_integral(In(Spoke) from, In(Spoke) to, In(Spoke) rise, In(Spoke) set) {
    const Mask from_below = from.tip.z < 0.0f;
    const Mask to_below = to.tip.z < 0.0f;
    const Vec3 integral = edge_integral(either(from_below, rise, from), either(to_below, set, to));
    return select(from_below && to_below, Vec3(0.0f), integral);
}

/// Where the outline first goes from corners for which `before` holds to ones for which it does not.
FORMULA Spoke crossing_of(In(Spoke) a, In(Spoke) b, In(Spoke) c, In(Spoke) d, float before) {
    const Mask at_a = sign_of(a.tip.z) == before;
    const Mask at_b = sign_of(b.tip.z) == before;
    const Mask at_c = sign_of(c.tip.z) == before;
    const Mask at_d = sign_of(d.tip.z) == before;
    const Spoke from = either(at_a && !at_b, a, either(at_b && !at_c, b, either(at_c && !at_d, c, d)));
    const Spoke to = either(at_a && !at_b, b, either(at_b && !at_c, c, either(at_c && !at_d, d, a)));
    return spoke_to(rescale(horizon_crossing(from, to)));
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
        rise = crossing_of(a, b, c, d, -1.0f);
        set = crossing_of(a, b, c, d, 1.0f);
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

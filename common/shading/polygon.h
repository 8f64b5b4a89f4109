// How much of the sky above a point a parallelogram covers. The point is at the origin.
#pragma once

#include "common/math/functions.h"
#include "common/math/vote.h"

BEGIN_FORMULAS

/// Its points are centre + s half_width + t half_height, for s and t in -1..1. Its front is the side from which
/// `half_width` turns clockwise into `half_height`.
struct Rect {
    Vec3 centre;
    Vec3 half_width;
    Vec3 half_height;
};

/// The part of a rect that is above the horizon, in (s, t). It is always the pentagon `top`, (near.x, top.y),
/// (near.x, far.y), (far.x, near.y), (top.x, near.y), some of whose edges have no length. The third lies on the
/// horizon.
struct Outline {
    Vec2 top;   // The highest corner.
    Vec2 near;  // Where the two edges from that corner end.
    Vec2 far;   // Where the edges opposite them end.
};

/// `heights` are those of the half width, the half height and the centre.
FORMULA Outline outline_above(In(Vec3) heights) {
    Outline outline;
    outline.top = Vec2(sign_of(heights.x), sign_of(heights.y));
    const Vec2 rise = abs(xy(heights));
    const Vec2 run = -outline.top * Vec2(reciprocal(rise.x + 1e-12f), reciprocal(rise.y + 1e-12f));
    outline.near = clamp((Vec2(rise.y, rise.x) + heights.z) * run, Vec2(-1.0f), Vec2(1.0f));
    outline.far = clamp((heights.z - Vec2(rise.y, rise.x)) * run, Vec2(-1.0f), Vec2(1.0f));
    return outline;
}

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

/// The angle that an edge spans, over the length of the cross product of its ends.
FORMULA Real edge_weight(In(Spoke) from, In(Spoke) to) {
    const Real scale = from.scale * to.scale;
    const Real cosine_ = dot3(from.tip, to.tip) * scale;
    // An acute angle over its sine, within 3 parts in 10,000 and exact at 0.
    const Real t = 1.0f - abs(cosine_);
    Real stretch = 1.0f + t * (0.3321144f + t * (0.1543160f + t * (-0.0138199f + t * 0.0981859f)));
    if (any_lane(cosine_ < 0.0f)) {
        const Real sine_squared = norm_squared(cross3(from.tip, to.tip) * scale);
        stretch = select(cosine_ < 0.0f, kPi * inverse_root(sine_squared + 1e-10f) - stretch, stretch);
    }
    return stretch * scale;
}

/// Lambert's sum over the edges of an outline whose corners are `a` to `e`, over 2 pi. It is given as multiples of
/// centre x half_width, centre x half_height and half_width x half_height, which every edge's cross product is made of.
FORMULA Vec3 edge_sums(In(Outline) outline, In(Vec3) a, In(Vec3) b, In(Vec3) c, In(Vec3) d, In(Vec3) e) {
    const Vec2 top = outline.top;
    const Vec2 near = outline.near;
    const Vec2 far = outline.far;
    const Spoke first = spoke_to(a);
    const Spoke second = spoke_to(b);
    const Real ab = edge_weight(first, second) * (near.x - top.x);
    const Spoke third = spoke_to(c);
    const Real bc = edge_weight(second, third) * (far.y - top.y);
    Vec3 sums = Vec3(ab, bc, bc * near.x - ab * top.y);
    Spoke fourth = third;
    const Vec2 horizon = Vec2(far.x - near.x, near.y - far.y);
    if (any_lane(horizon.x != 0.0f || horizon.y != 0.0f)) {
        fourth = spoke_to(d);
        sums += Vec3(horizon, cross2(Vec2(near.x, far.y), horizon)) * edge_weight(third, fourth);
    }
    const Spoke fifth = spoke_to(e);
    const Real de = edge_weight(fourth, fifth) * (top.x - far.x);
    const Real ea = edge_weight(fifth, first) * (top.y - near.y);
    return (sums + Vec3(de, ea, ea * top.x - de * near.y)) * (top.x * top.y * kInverseTwoPi);
}

/// The integral of the direction over the part of a rect's front that is above z = 0, over pi. Its z is the form
/// factor, and its length is 1 for the whole sky.
FORMULA Vec3 vector_form_factor(In(Rect) rect) {
    const Vec3 u = rect.half_width;
    const Vec3 v = rect.half_height;
    const Outline outline = outline_above(Vec3(u.z, v.z, rect.centre.z));
    const Vec3 top = rect.centre + u * outline.top.x;
    const Vec3 near = rect.centre + u * outline.near.x;
    const Vec3 sums = edge_sums(outline, top + v * outline.top.y, near + v * outline.top.y, near + v * outline.far.y,
                                rect.centre + u * outline.far.x + v * outline.near.y, top + v * outline.near.y);
    return cross3(rect.centre, u * sums.x + v * sums.y) + cross3(u, v) * sums.z;
}

/// The form factor of a true rectangle whose sides lie along X and Y, for any horizon. It takes far less work.
FORMULA Real aligned_form_factor(In(Vec3) centre, In(Vec2) half_size, In(Vec3) normal) {
    const Outline outline = outline_above(Vec3(xy(normal) * half_size, dot3(normal, centre)));
    const Vec2 top = xy(centre) + half_size * outline.top;
    const Vec2 near = xy(centre) + half_size * outline.near;
    const Vec2 far = xy(centre) + half_size * outline.far;
    const Real z = centre.z;
    const Vec3 sums = edge_sums(outline, Vec3(top, z), Vec3(near.x, top.y, z), Vec3(near.x, far.y, z),
                                Vec3(far.x, near.y, z), Vec3(top.x, near.y, z));
    const Vec2 along = xy(sums) * half_size;
    return max(
        cross2(along, xy(normal)) * z + (cross2(xy(centre), along) + half_size.x * half_size.y * sums.z) * normal.z,
        0.0f);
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

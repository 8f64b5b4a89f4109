// How much of the sky above a point a parallelogram covers. The point is at the origin.
#pragma once

#include "common/math/functions.h"
#include "common/math/vote.h"

BEGIN_FORMULAS

constexpr float kThirdOfPi = 1.04719758f;
constexpr float kThreeOverPi = 0.954929659f;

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

/// A corner and its distance.
struct Spoke {
    Vec3 tip;
    Real length_;
};

FORMULA Spoke spoke_to(In(Vec3) tip) {
    Spoke spoke;
    spoke.tip = tip;
    spoke.length_ = root_of_normal(norm_squared(tip) + 1e-18f);
    return spoke;
}

/// A third of the angle that an edge spans, over the length of the cross product of its ends. It is within 2 parts in
/// 10,000 for an acute angle, and exact at 0. `lengths` is the product of the ends' lengths.
FORMULA Real acute_weight(Real lengths, Real dot_product) {
    const Real inverse = reciprocal(lengths + lengths + dot_product);
    return inverse * (1.0f + 0.1895f * square((lengths - dot_product) * inverse));
}

/// The same for any angle.
FORMULA Real edge_weight(In(Spoke) from, In(Spoke) to) {
    const Real lengths = from.length_ * to.length_;
    const Real dot_product = dot3(from.tip, to.tip);
    const Real weight = acute_weight(lengths, abs(dot_product));
    if (!any_lane(dot_product < 0.0f)) return weight;
    const Real scale = reciprocal(lengths);
    const Real sine_squared = norm_squared(cross3(from.tip, to.tip) * scale);
    return select(dot_product < 0.0f, scale * inverse_root(sine_squared + 1e-10f) * kThirdOfPi - weight, weight);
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
    return (sums + Vec3(de, ea, ea * top.x - de * near.y)) * (top.x * top.y * 0.5f * kThreeOverPi);
}

/// The dot products among a rect's centre and its two half sides.
struct Products {
    Vec3 squares;  // Of the half width, the half height and the centre.
    Vec3 mixed;    // Centre by half width, centre by half height, and half width by half height.
};

/// From this many times the half sides' squares on, the centre's is so far off that no edge spans a right angle.
constexpr float kDistantSquares = 2.5f;

FORMULA Mask is_distant(In(Products) products) {
    return products.squares.z > (products.squares.x + products.squares.y) * kDistantSquares + 1e-12f;
}

/// edge_sums() for the whole of a distant rect, which needs no corners.
FORMULA Vec3 whole_edge_sums(In(Products) products) {
    const Vec3 squares = products.squares;
    const Vec3 twice = products.mixed + products.mixed;
    const Real mean = squares.x + squares.y + squares.z;
    const Real top_right = root_of_normal((mean + twice.z) + (twice.x + twice.y));
    const Real bottom_left = root_of_normal((mean + twice.z) - (twice.x + twice.y));
    const Real bottom_right = root_of_normal((mean - twice.z) + (twice.x - twice.y));
    const Real top_left = root_of_normal((mean - twice.z) - (twice.x - twice.y));
    const Real level = squares.z - (squares.x - squares.y);
    const Real upright = squares.z + (squares.x - squares.y);
    const Real top = acute_weight(top_left * top_right, level + twice.y);
    const Real bottom = acute_weight(bottom_left * bottom_right, level - twice.y);
    const Real right = acute_weight(top_right * bottom_right, upright + twice.x);
    const Real left = acute_weight(top_left * bottom_left, upright - twice.x);
    return Vec3(bottom - top, right - left, (top + bottom) + (left + right)) * kThreeOverPi;
}

/// How far the lowest corner is above the horizon, and how far the highest is.
FORMULA Vec2 corner_heights(In(Vec3) heights) {
    const Real rise = abs(heights.x) + abs(heights.y);
    return Vec2(heights.z - rise, heights.z + rise);
}

/// The integral of the direction over the part of a rect's front that is above z = 0, over pi. Its z is the form
/// factor, and its length is 1 for the whole sky.
FORMULA Vec3 vector_form_factor(In(Rect) rect) {
    const Vec3 u = rect.half_width;
    const Vec3 v = rect.half_height;
    const Vec3 heights = Vec3(u.z, v.z, rect.centre.z);
    Products products;
    products.squares = Vec3(norm_squared(u), norm_squared(v), norm_squared(rect.centre));
    products.mixed = Vec3(dot3(rect.centre, u), dot3(rect.centre, v), dot3(u, v));
    const Mask whole = is_distant(products) && corner_heights(heights).x >= 0.0f;
    const Mask cut = !whole && corner_heights(heights).y > 0.0f;
    Vec3 sums = Vec3(0.0f);
    if (any_lane(whole)) sums = select(whole, whole_edge_sums(products), sums);
    if (any_lane(cut)) {
        const Outline outline = outline_above(heights);
        const Vec3 top = rect.centre + u * outline.top.x;
        const Vec3 near = rect.centre + u * outline.near.x;
        const Vec3 far = rect.centre + u * outline.far.x;
        sums = select(cut,
                      edge_sums(outline, top + v * outline.top.y, near + v * outline.top.y, near + v * outline.far.y,
                                far + v * outline.near.y, top + v * outline.near.y),
                      sums);
    }
    return cross3(rect.centre, u * sums.x + v * sums.y) + cross3(u, v) * sums.z;
}

/// The form factor of a true rectangle whose sides lie along X and Y, for any horizon. It takes far less work.
FORMULA Real aligned_form_factor(In(Vec3) centre, In(Vec2) half_size, In(Vec3) normal) {
    const Vec3 heights = Vec3(xy(normal) * half_size, dot3(normal, centre));
    Products products;
    products.squares = Vec3(half_size * half_size, norm_squared(centre));
    products.mixed = Vec3(xy(centre) * half_size, 0.0f);
    const Mask whole = is_distant(products) && corner_heights(heights).x >= 0.0f;
    const Real z = centre.z;
    Vec3 sums = Vec3(0.0f);
    if (any_lane(whole)) sums = whole_edge_sums(products);
    if (any_lane(!whole)) {
        const Outline outline = outline_above(heights);
        const Vec2 top = xy(centre) + half_size * outline.top;
        const Vec2 near = xy(centre) + half_size * outline.near;
        const Vec2 far = xy(centre) + half_size * outline.far;
        sums = select(whole, sums,
                      edge_sums(outline, Vec3(top, z), Vec3(near.x, top.y, z), Vec3(near.x, far.y, z),
                                Vec3(far.x, near.y, z), Vec3(top.x, near.y, z)));
    }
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

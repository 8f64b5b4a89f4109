// Texture filtering: which texels a pixel needs and how they are weighed.
#pragma once

#include "common/layout/material.h"
#include "common/shading/color.h"
#include "common/shading/raster.h"

BEGIN_FORMULAS

/// Texture coordinates and how they change from this pixel to the next.
struct Coordinates {
    Vec2 uv;
    Vec2 per_x;
    Vec2 per_y;
};

FORMULA Coordinates coordinates_at(In(Barycentrics) at, In(Vec2) a, In(Vec2) b, In(Vec2) c) {
    const Vec2 ab = b - a;
    const Vec2 ac = c - a;
    Coordinates result;
    result.uv = a + ab * at.weights.y + ac * at.weights.z;
    result.per_x = ab * at.per_x.y + ac * at.per_x.z;
    result.per_y = ab * at.per_y.y + ac * at.per_y.z;
    return result;
}

FORMULA Vec2 map_vector(In(MapRecord) map, In(Vec2) v) {
    return Vec2(dot2(xy(Vec3(map.u_from_uv)), v), dot2(xy(Vec3(map.v_from_uv)), v));
}

/// A row of `taps` trilinear samples along the long axis of the pixel's image in the texture.
struct Footprint {
    Vec2 first;
    Vec2 spacing;
    Uint taps;
    Real tap_weight;
    Uint level;
    Real coarser_share;  // Of level + 1.
    Mask nearest;
};

/// The footprint's short axis chooses the level, unless the long one would then need more than `most_taps`.
FORMULA Footprint footprint_of(In(MapRecord) map, In(Coordinates) coordinates, float most_taps,
                               float inverse_most_taps) {
    const Vec2 size = Vec2(to_real(map.size.x), to_real(map.size.y));
    const Vec2 per_x = clamp(map_vector(map, coordinates.per_x), Vec2(-64.0f), Vec2(64.0f));
    const Vec2 per_y = clamp(map_vector(map, coordinates.per_y), Vec2(-64.0f), Vec2(64.0f));
    const Real x_squared = norm_squared(per_x * size);
    const Real y_squared = norm_squared(per_y * size);
    const Real long_side = root(max(max(x_squared, y_squared), 1.0f));
    const Real short_side = divide(abs(cross2(per_x * size, per_y * size)), long_side);
    const Real texels = max(max(short_side, long_side * inverse_most_taps), 1.0f);
    // A footprint up to a quarter longer than its taps cover is not worth another.
    const Real taps = min(floor(divide(long_side, texels) + 0.75f), most_taps);
    const Real level = min(coarse_log_two(texels), to_real(map.last_level));

    Footprint footprint;
    footprint.taps = to_uint(taps);
    footprint.tap_weight = reciprocal(taps);
    footprint.spacing = select(x_squared > y_squared, per_x, per_y) * footprint.tap_weight;
    footprint.first = map_vector(map, coordinates.uv) + Vec2(map.u_from_uv.z, map.v_from_uv.z) -
                      footprint.spacing * (taps * 0.5f - 0.5f);
    footprint.level = to_uint(level);
    footprint.coarser_share = fraction(level);
    footprint.nearest = (map.flags & kSampleNearest) != 0u && texels <= 1.0f;
    return footprint;
}

/// A coordinate brought into 0..1.
FORMULA Real wrap_coordinate(uint wrap, Real u) {
    if (wrap == kWrapRepeat) return fraction(u);
    return wrap == kWrapClamp ? saturate(u) : 1.0f - abs(2.0f * fraction(u * 0.5f) - 1.0f);
}

FORMULA Vec2 wrap_coordinates(In(MapRecord) map, In(Vec2) uv) {
    return Vec2(wrap_coordinate(map.wrap.x, uv.x), wrap_coordinate(map.wrap.y, uv.y));
}

/// The two texels around a coordinate along one axis, and the share of the second.
struct TexelPair {
    Uint first;
    Uint second;
    Real share;
};

FORMULA TexelPair texel_pair(uint wrap, Real wrapped, Uint size, Mask nearest) {
    const Real position = wrapped * to_real(size) - 0.5f;
    const Real whole = floor(position);
    const Int first = to_int(whole);
    const Uint last = size - 1u;
    const Uint seam = select(wrap == kWrapRepeat, last, 0u);
    TexelPair pair;
    pair.first = select(first < 0, seam, Uint(first));
    pair.second = select(first < Int(last), Uint(first + 1), last - seam);
    pair.share = select(nearest, floor(position - whole + 0.5f), position - whole);
    return pair;
}

/// Offsets within a level of the four texels of a bilinear sample, in reading order.
struct TexelQuad {
    Uvec4 offsets;
    Vec2 share;
};

FORMULA TexelQuad texel_quad(In(MapRecord) map, In(Vec2) wrapped, Uint level, Mask nearest) {
    const Uint width = max(Uint(map.size.x) >> level, 1u);
    const TexelPair x = texel_pair(map.wrap.x, wrapped.x, width, nearest);
    const TexelPair y = texel_pair(map.wrap.y, wrapped.y, max(Uint(map.size.y) >> level, 1u), nearest);
    const Uint top = y.first * width;
    const Uint bottom = y.second * width;
    TexelQuad quad;
    quad.offsets = Uvec4(top + x.first, top + x.second, bottom + x.first, bottom + x.second);
    quad.share = Vec2(x.share, y.share);
    return quad;
}

/// The weights of a quad's texels, which sum to `total`.
FORMULA Vec4 bilinear_weights(In(Vec2) share, Real total) {
    const Real bottom = share.y * total;
    const Real top = total - bottom;
    return Vec4(top - top * share.x, top * share.x, bottom - bottom * share.x, bottom * share.x);
}

/// sRGB colours are filtered as the squares of their codes: close to linear light, for one multiplication a texel.
FORMULA Vec4 weigh_texel(Uint texel, Real weight, bool srgb) {
    const Vec4 codes = bytes_of(texel);
    const Vec4 weighed = codes * weight;
    return srgb ? Vec4(xyz(weighed) * xyz(codes), weighed.w) : weighed;
}

FORMULA Vec4 weigh_quad(In(Uvec4) texels, In(Vec4) weights, bool srgb) {
    return weigh_texel(texels.x, weights.x, srgb) + weigh_texel(texels.y, weights.y, srgb) +
           weigh_texel(texels.z, weights.z, srgb) + weigh_texel(texels.w, weights.w, srgb);
}

/// A sum of weighed texels as linear values. An even colour comes out as the sRGB curve says.
FORMULA Vec4 decode_filtered(In(Vec4) sum, bool srgb) {
    if (!srgb) return sum * kUnorm8Step;
    return Vec4(linear_from_srgb(root(sum.x) * kUnorm8Step), linear_from_srgb(root(sum.y) * kUnorm8Step),
                linear_from_srgb(root(sum.z) * kUnorm8Step), sum.w * kUnorm8Step);
}

/// Cut-outs read one sharp level: a blurred alpha falls under the cutoff, and distant foliage would thin away.
constexpr float kCutOutTaps = 16.0f;
constexpr float kInverseCutOutTaps = 0.0625f;

FORMULA TexelQuad cut_out_quad(In(MapRecord) map, In(Footprint) footprint) {
    const Vec2 centre = footprint.first + footprint.spacing * (to_real(footprint.taps) * 0.5f - 0.5f);
    return texel_quad(map, wrap_coordinates(map, centre), footprint.level, footprint.nearest);
}

FORMULA Real filtered_alpha(In(Uvec4) texels, In(Vec2) share) {
    const Real top = lerp(small_to_real(texels.x >> 24), small_to_real(texels.y >> 24), share.x);
    const Real bottom = lerp(small_to_real(texels.z >> 24), small_to_real(texels.w >> 24), share.x);
    return lerp(top, bottom, share.y) * kUnorm8Step;
}

END_FORMULAS

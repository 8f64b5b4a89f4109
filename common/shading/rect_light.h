// What a surface reflects of a rect light, for each nit.
#pragma once

#include "common/layout/lights.h"
#include "common/shading/layered_brdf.h"
#include "common/shading/ltc.h"
#include "common/shading/polygon.h"

BEGIN_FORMULAS

/// A rect light's width lies along this, which is direction x Y, or X if it points up or down.
FORMULA Vec3 width_axis(In(Vec3) direction) {
    const Vec3 level = Vec3(-direction.z, 0.0f, direction.x);
    return select(norm_squared(level) > 1e-10f, level, Vec3(1.0f, 0.0f, 0.0f));
}

/// A rect light as seen from a surface.
struct RectLight {
    Rect rect;
    Basis axes;  // Along its width, along its height, and out of its back.
    Vec2 half_size;
};

FORMULA RectLight rect_light_from(In(LightRecord) light, In(Vec3) position) {
    const Vec3 along_width = width_axis(light.direction);
    const Real inverse_length = inverse_root(norm_squared(along_width));
    RectLight seen;
    seen.axes.x = along_width * inverse_length;
    seen.axes.y = cross3(seen.axes.x, light.direction);
    seen.axes.z = -Vec3(light.direction);
    seen.half_size = Vec2(light.shape) * (norm_squared(along_width) * inverse_length);
    seen.rect.centre = light.position - position;
    seen.rect.half_width = seen.axes.x * seen.half_size.x;
    seen.rect.half_height = seen.axes.y * seen.half_size.y;
    return seen;
}

FORMULA Rect transformed(In(Rect) rect, In(Basis) rows) {
    Rect result;
    result.centre = into_basis(rows, rect.centre);
    result.half_width = into_basis(rows, rect.half_width);
    result.half_height = into_basis(rows, rect.half_height);
    return result;
}

FORMULA Mask rises_above(In(RectLight) light, In(Vec3) normal) {
    const Vec3 lean = into_basis(light.axes, normal);
    const Vec2 rise = abs(xy(lean) * light.half_size);
    return dot3(lean, into_basis(light.axes, light.rect.centre)) + (rise.x + rise.y) > 0.0f;
}

/// The part of a transformed cosine that a rect covers, and a small light that would stand in for the rect.
struct Covered {
    Real share;
    Real breadth;  // From 0 for a point to 1 for a light that fills the lobe.
    Vec3 incoming;
    Real solid_angle;
};

/// A lobe's matrix, which is the same for every rect. To keep its inverse as well would cost a shader more in registers
/// than it saves.
struct CosineFit {
    Basis rows;
    Real inverse_determinant;
};

FORMULA CosineFit cosine_fit(In(Basis) rows) {
    CosineFit fit;
    fit.rows = rows;
    fit.inverse_determinant = reciprocal(max(dot3(rows.x, cross3(rows.y, rows.z)), 1e-3f));
    return fit;
}

/// The inverse of the matrix times `v`, times the determinant.
FORMULA Vec3 untransformed(In(Basis) rows, In(Vec3) v) {
    return cross3(rows.y, rows.z) * v.x + cross3(rows.x, rows.y * v.z - rows.z * v.y);
}

FORMULA Covered covered_by(In(Rect) rect, In(CosineFit) fit) {
    const Vec3 form_factor = vector_form_factor(transformed(rect, fit.rows));
    const Real inverse_size = inverse_root(norm_squared(form_factor) + kTinySquare);
    const Real size = min(norm_squared(form_factor) * inverse_size, 1.0f);
    const Vec3 mean = untransformed(fit.rows, form_factor * (inverse_size * fit.inverse_determinant));
    const Real inverse_length = inverse_root(norm_squared(mean) + 1e-14f);
    Covered covered;
    covered.share = saturate(form_factor.z);
    covered.breadth = size * (2.0f - size);
    covered.incoming = mean * inverse_length;
    covered.solid_angle = kPi * size * (fit.inverse_determinant * inverse_length * square(inverse_length));
    return covered;
}

/// A fit is right on the whole but can be a third off at a point, so the less of the lobe a light covers, the more the
/// real lobe counts, whose `value` is that at covered.incoming.
FORMULA Vec3 lobe_light(In(Covered) covered, In(Vec3) albedo, In(Vec3) value) {
    return lerp(min(value * covered.solid_angle, albedo), albedo * covered.share, covered.breadth);
}

FORMULA Real form_factor_of(In(RectLight) light, In(Vec3) normal) {
    return aligned_form_factor(into_basis(light.axes, light.rect.centre), light.half_size,
                               into_basis(light.axes, normal));
}

/// `fit` is the table's texel.
FORMULA CosineFit specular_cosine(In(Brdf) brdf, In(Surface) surface, In(Vec4) fit) {
    const Real alpha = alpha_of(surface.roughness);
    const Basis frame = lobe_frame(surface.normal, surface.outgoing, alpha);
    Basis rows = ltc_matrix(frame, surface.normal, alpha, fit);
    if (any_lane(is_stretched(brdf))) {
        const Basis stretched = stretched_ltc(rows, frame, surface.normal, brdf.lobes.tangent, brdf.lobes.alphas);
        rows.x = select(is_stretched(brdf), stretched.x, rows.x);
        rows.y = select(is_stretched(brdf), stretched.y, rows.y);
    }
    return cosine_fit(rows);
}

FORMULA Vec3 rect_specular(In(Brdf) brdf, In(Surface) surface, In(Rect) rect, In(CosineFit) fit) {
    const Covered covered = covered_by(rect, fit);
    return lobe_light(covered, brdf.specular_albedo, specular_scattered(brdf, surface, covered.incoming));
}

FORMULA Vec3 rect_coat(In(Lobes) lobes, In(Surface) surface, In(Rect) rect, In(Vec4) fit) {
    const Real alpha = alpha_of(lobes.coat_roughness);
    const Basis frame = lobe_frame(lobes.coat_normal, surface.outgoing, alpha);
    const Covered covered = covered_by(rect, cosine_fit(ltc_matrix(frame, lobes.coat_normal, alpha, fit)));
    return lobe_light(covered, Vec3(lobes.coat_albedo), Vec3(coat_scattered(lobes, surface, covered.incoming)));
}

/// Sheen is so broad that the plain cosine serves as its fit.
FORMULA Vec3 rect_sheen(In(Lobes) lobes, In(Surface) surface, In(Rect) rect) {
    const Covered covered = covered_by(rect, cosine_fit(basis_around(surface.normal)));
    return lobe_light(covered, lobes.sheen_albedo, sheen_scattered(lobes, surface, covered.incoming));
}

/// Diffuse transmission and subsurface scattering, exactly. `front` is the form factor on the viewer's side.
FORMULA Vec3 rect_translucence(In(Lobes) lobes, In(Surface) surface, In(RectLight) light, Real front) {
    const Real back = form_factor_of(light, -surface.normal);
    return lobes.back_albedo * back +
           lobes.wrap_albedo * (0.25f * max(solid_angle(light.rect) * kInversePi + (front - back), 0.0f));
}

END_FORMULAS

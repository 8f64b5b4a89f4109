// What a surface reflects of a rect light, for each nit.
#pragma once

#include "common/layout/lights.h"
#include "common/shading/layered_brdf.h"
#include "common/shading/ltc.h"
#include "common/shading/polygon.h"

BEGIN_FORMULAS

/// Its width lies along direction x Y, or along X if it points up or down.
FORMULA Rect rect_of(In(LightRecord) light) {
    const Vec3 level = Vec3(-light.direction.z, 0.0f, light.direction.x);
    const Vec3 along_width = select(norm_squared(level) > 1e-10f, unit(level), Vec3(1.0f, 0.0f, 0.0f));
    Rect rect;
    rect.centre = light.position;
    rect.half_width = along_width * light.shape.x;
    rect.half_height = cross3(along_width, light.direction) * light.shape.y;
    return rect;
}

FORMULA Rect transformed(In(Rect) rect, In(Basis) rows) {
    Rect result;
    result.centre = into_basis(rows, rect.centre);
    result.half_width = into_basis(rows, rect.half_width);
    result.half_height = into_basis(rows, rect.half_height);
    return result;
}

/// `rect` is relative to the surface, here and below.
FORMULA Mask rises_above(In(Rect) rect, In(Vec3) normal) {
    return dot3(rect.centre, normal) + abs(dot3(rect.half_width, normal)) + abs(dot3(rect.half_height, normal)) > 0.0f;
}

/// The part of a transformed cosine that a rect covers, and a small light that would stand in for the rect.
struct Covered {
    Real share;
    Real breadth;  // From 0 for a point to 1 for a light that fills the lobe.
    Vec3 incoming;
    Real solid_angle;
};

FORMULA Covered covered_by(In(Rect) rect, In(Basis) rows) {
    const Vec3 form_factor = vector_form_factor(transformed(rect, rows));
    const Real inverse_size = inverse_root(norm_squared(form_factor) + kTinySquare);
    const Real size = min(norm_squared(form_factor) * inverse_size, 1.0f);
    Basis adjugate;
    adjugate.x = cross3(rows.y, rows.z);
    adjugate.y = cross3(rows.z, rows.x);
    adjugate.z = cross3(rows.x, rows.y);
    const Real inverse_determinant = reciprocal(max(dot3(rows.x, adjugate.x), 1e-3f));
    const Vec3 mean = out_of_basis(adjugate, form_factor * inverse_size) * inverse_determinant;
    const Real inverse_length = inverse_root(norm_squared(mean) + 1e-14f);
    Covered covered;
    covered.share = saturate(form_factor.z);
    covered.breadth = size * (2.0f - size);
    covered.incoming = mean * inverse_length;
    covered.solid_angle = kPi * size * (inverse_determinant * inverse_length * square(inverse_length));
    return covered;
}

/// A fit is right on the whole but can be a third off at a point, so the less of the lobe a light covers, the more the
/// real lobe counts, whose `value` is that at covered.incoming.
FORMULA Vec3 lobe_light(In(Covered) covered, In(Vec3) albedo, In(Vec3) value) {
    return lerp(min(value * covered.solid_angle, albedo), albedo * covered.share, covered.breadth);
}

FORMULA Real form_factor_of(In(Rect) rect, In(Vec3) normal) {
    return max(vector_form_factor(transformed(rect, basis_around(normal))).z, 0.0f);
}

FORMULA Vec3 rect_specular(In(Brdf) brdf, In(Surface) surface, In(Rect) rect, In(Vec4) fit) {
    const Real alpha = alpha_of(surface.roughness);
    const Basis frame = lobe_frame(surface.normal, surface.outgoing, alpha);
    Basis rows = ltc_matrix(frame, surface.normal, alpha, fit);
    if (any_lane(is_stretched(brdf))) {
        const Basis stretched = stretched_ltc(rows, frame, surface.normal, brdf.lobes.tangent, brdf.lobes.alphas);
        rows.x = select(is_stretched(brdf), stretched.x, rows.x);
        rows.y = select(is_stretched(brdf), stretched.y, rows.y);
    }
    const Covered covered = covered_by(rect, rows);
    return lobe_light(covered, brdf.specular_albedo, specular_scattered(brdf, surface, covered.incoming));
}

FORMULA Vec3 rect_coat(In(Lobes) lobes, In(Surface) surface, In(Rect) rect, In(Vec4) fit) {
    const Real alpha = alpha_of(lobes.coat_roughness);
    const Basis frame = lobe_frame(lobes.coat_normal, surface.outgoing, alpha);
    const Covered covered = covered_by(rect, ltc_matrix(frame, lobes.coat_normal, alpha, fit));
    return lobe_light(covered, Vec3(lobes.coat_albedo), Vec3(coat_scattered(lobes, surface, covered.incoming)));
}

/// Sheen is so broad that the plain cosine serves as its fit.
FORMULA Vec3 rect_sheen(In(Lobes) lobes, In(Surface) surface, In(Rect) rect) {
    const Covered covered = covered_by(rect, basis_around(surface.normal));
    return lobe_light(covered, lobes.sheen_albedo, sheen_scattered(lobes, surface, covered.incoming));
}

/// Diffuse transmission and subsurface scattering, exactly. `front` is the form factor on the viewer's side.
FORMULA Vec3 rect_translucence(In(Lobes) lobes, In(Surface) surface, In(Rect) rect, Real front) {
    const Real back = form_factor_of(rect, -surface.normal);
    return lobes.back_albedo * back +
           lobes.wrap_albedo * (0.25f * max(solid_angle(rect) * kInversePi + (front - back), 0.0f));
}

END_FORMULAS

// Linearly transformed cosines (Heitz et al. 2016): a matrix that turns a GGX lobe into the cosine lobe around +Z.
#pragma once

#include "common/layout/lobe_tables.h"
#include "common/shading/brdf.h"

BEGIN_FORMULAS

/// Fresnel's term changes a lobe's shape, so there are two tables: for a dielectric, and below it for a white metal.
FORMULA Cell ltc_cell(Real view_cosine, Real roughness, bool metal) {
    Cell cell = lobe_cell(view_cosine, roughness, kLtcSide);
    if (metal) cell.texel.y += int(kLtcSide);
    return cell;
}

/// How far to go from the dielectric's fit to the metal's. It compares the part of the albedo that is owed to grazing
/// angles with a dielectric's, for a typical lobe, whose mean grazing share is 0.12.
FORMULA Real metal_fit_share(In(Brdf) brdf) {
    const Real f0 = largest(brdf.f0);
    const Real rise = max(largest(brdf.f90) - f0, 0.0f);
    return saturate(1.0f - divide(0.162f * rise, f0 + 0.12f * rise + 1e-9f));
}

/// Z is about where the lobe points and Y is across the plane of the view. Fits are relative to this frame and to
/// alpha, which leaves them so smooth that interpolating them does not move a sharp highlight.
FORMULA Basis lobe_frame(In(Vec3) normal, In(Vec3) outgoing, Real alpha) {
    const Vec3 across = cross3(outgoing, normal);
    Basis frame;
    // Seen from straight above, the lobe is round and any direction serves.
    frame.y = unit(select(norm_squared(across) > 1e-8f, across, basis_around(normal).y));
    frame.z = unit(lerp(mirror(outgoing, normal), normal, alpha));
    frame.x = cross3(frame.y, frame.z);
    return frame;
}

/// The matrix's rows. `fit` holds the lobe's widths along X and Y and its shift along X, each over alpha, then its skew
/// times the height of the frame's Z.
FORMULA Basis ltc_matrix(In(Basis) frame, In(Vec3) normal, Real alpha, In(Vec4) fit) {
    const Vec2 widths = max(xy(fit), Vec2(1e-4f)) * alpha;
    const Real height = max(dot3(frame.z, normal), 0.001f);
    const Real inverse_product = reciprocal(widths.x * widths.y * height);
    Basis rows;
    rows.x = (frame.x - frame.z * (fit.z * alpha)) * (inverse_product * widths.y * height);
    rows.y = frame.y * (inverse_product * widths.x * height);
    rows.z = frame.z + frame.x * (fit.w * inverse_product * widths.x * widths.y);
    return rows;
}

/// Turns the matrix for alphas.y into one for an anisotropic lobe. A lobe's width is close to alpha (2 - alpha).
FORMULA Basis stretched_ltc(In(Basis) rows, In(Basis) frame, In(Vec3) normal, In(Vec3) tangent, In(Vec2) alphas) {
    const Vec2 axis = Vec2(dot3(tangent, cross3(frame.y, normal)), dot3(tangent, frame.y));
    const Vec2 widths = alphas * (2.0f - alphas);
    Basis result;
    result.x = (rows.x * axis.x + rows.y * axis.y) * divide(widths.y, max(widths.x, 1e-4f));
    result.y = rows.y * axis.x - rows.x * axis.y;
    result.z = rows.z;
    return result;
}

END_FORMULAS

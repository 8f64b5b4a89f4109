// Which reflection probes a point uses, and where it looks in them.
#pragma once

#include "common/shading/atlas.h"
#include "common/shading/projection.h"

BEGIN_FORMULAS

FORMULA Real influence_at(In(Zone) zone, In(Vec3) position) {
    return ease(saturate(zone.fade_offset - largest(abs(position - zone.centre) - zone.half_size) * zone.fade_scale));
}

/// Probes are laid over the environment from the smallest box down. A probe's strength is its influence times what the
/// smaller ones have left.
struct ProbeChoice {
    Uint first;
    Uint second;
    Vec3 strengths;  // The three greatest, in falling order.
    Real rest;       // What is left for larger probes, and in the end for the environment.
};

/// Less than this is not worth a lookup.
constexpr float kLeastProbeShare = 0.0001f;

FORMULA ProbeChoice no_probes() {
    ProbeChoice choice;
    choice.first = 0u;
    choice.second = 0u;
    choice.strengths = Vec3(0.0f);
    choice.rest = 1.0f;
    return choice;
}

FORMULA ProbeChoice with_probe(In(ProbeChoice) before, Uint probe, Real influence) {
    const Real strength = influence * before.rest;
    const Vec3 known = before.strengths;
    ProbeChoice choice;
    choice.first = select(strength > known.x, probe, before.first);
    choice.second = select(strength > known.x, before.first, select(strength > known.y, probe, before.second));
    choice.strengths =
        Vec3(max(known.x, strength), max(known.y, min(known.x, strength)), max(known.z, min(known.y, strength)));
    choice.rest = select(before.rest - strength < kLeastProbeShare, 0.0f, before.rest - strength);
    return choice;
}

/// The two strongest share all that the environment does not get. Each counts by its lead over the third, so that no
/// seam shows where another probe takes its place.
FORMULA Vec2 probe_shares(In(ProbeChoice) choice) {
    const Vec2 leads = xy(choice.strengths) - choice.strengths.z + Vec2(1e-9f, 0.0f);
    return leads * divide(1.0f - choice.rest, leads.x + leads.y);
}

/// From where the probe was captured to where the ray leaves its box, not of unit length: the distances to the three
/// walls are brought to a common denominator, which then only scales the result.
FORMULA Vec3 probe_direction(In(ProbeRecord) probe, In(Vec3) position, In(Vec3) direction) {
    if (probe.parallax == 0u) return direction;
    const Vec3 half_size = Vec3(probe.zone.half_size);
    const Vec3 start = clamp(position - probe.zone.centre, -half_size, half_size);
    const Vec3 gaps = half_size - start * Vec3(sign_of(direction.x), sign_of(direction.y), sign_of(direction.z));
    const Vec3 speeds = abs(direction) + 0.0001f;
    const Vec3 others = Vec3(speeds.y * speeds.z, speeds.x * speeds.z, speeds.x * speeds.y);
    return (start - probe.position) * (speeds.x * others.x) + direction * smallest(gaps * others);
}

FORMULA Mask looks_through_face(In(View) face, In(Vec2) texel) {
    const Vec3 direction = view_direction(face, texel_point(texel, kProbeMapSide));
    return direction.z >= max(abs(direction.x), abs(direction.y));
}

/// A map's texel takes this many samples of the face, two each way.
constexpr uint kFaceSamples = 4u;

FORMULA Cell face_cell(In(View) face, In(Vec2) texel, uint index) {
    const Vec2 offset = Vec2(to_real(index & 1u), to_real(index >> 1)) * 0.5f - 0.25f;
    const Vec3 direction = texel_point(fold_texel(texel + offset, to_real(kProbeMapSide)), kProbeMapSide);
    const Real cells = to_real(kProbeFaceSide - 1u);
    return cell_at((project(face, view_direction(face, direction)) - 0.5f) * reciprocal(cells), cells);
}

END_FORMULAS

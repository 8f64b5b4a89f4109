#include "common/frame/eyes.h"

#include <algorithm>

namespace twinlight {
namespace {

/// 64 mm at the default stud.
constexpr double kEyeSpacingStuds = 0.064 / 0.28;
/// A headset's eye sees farther outwards than past the nose: its picture is shifted by this share of its width.
constexpr double kOutwardShift = 0.05;
/// Bounds the enclosing frustum when the eyes are turned far apart, and keeps its axis inside it.
constexpr double kLeastSlope = 0.05;

Lens headset_eye(Lens lens, double side, float stud) {
    lens.eye += lens.right * (side * kEyeSpacingStuds * stud / 2);
    const double shift = lens.orthographic ? 0 : side * kOutwardShift * (lens.right_edge - lens.left_edge);
    lens.left_edge += shift;
    lens.right_edge += shift;
    return lens;
}

void widen(Lens& whole, double x, double y) {
    whole.left_edge = std::min(whole.left_edge, x);
    whole.right_edge = std::max(whole.right_edge, x);
    whole.bottom_edge = std::min(whole.bottom_edge, y);
    whole.top_edge = std::max(whole.top_edge, y);
}

}  // namespace

std::vector<Lens> lenses_of(const ViewRequest& request, const Camera& camera, bool stereo, float stud) {
    const bool pair = request.eyes.empty() ? stereo : request.eyes.size() == 2;
    const Uint2 size(pair ? (request.size.x + 1) / 2 : request.size.x, request.size.y);
    std::vector<Lens> lenses;
    for (const Eye& eye : request.eyes) lenses.push_back(make_lens(eye, size, stud));
    if (!lenses.empty()) return lenses;
    const Lens centre = make_lens(request.camera.value_or(camera), size, stud);
    if (!pair) return {centre};
    return {headset_eye(centre, -1, stud), headset_eye(centre, 1, stud)};
}

Lens enclosing_lens(std::span<const Lens> lenses) {
    if (lenses.size() == 1) return lenses[0];
    const Lens& first = lenses.front();
    const Lens& last = lenses.back();
    Lens whole = first;
    whole.eye = (first.eye + last.eye) * 0.5;
    if (dot(first.forward, last.forward) > 0 && dot(first.up, last.up) > 0) {
        whole.forward = normalized(first.forward + last.forward);
        whole.right = normalized(cross(whole.forward, first.up + last.up));
        whole.up = cross(whole.right, whole.forward);
    }
    whole.right_edge = whole.top_edge = whole.orthographic ? 0 : kLeastSlope;
    whole.left_edge = whole.bottom_edge = -whole.right_edge;
    for (const Lens& lens : lenses) {
        for (const double x : {lens.left_edge, lens.right_edge}) {
            for (const double y : {lens.bottom_edge, lens.top_edge}) {
                const Double3 corner =
                    lens.right * x + lens.up * y + (whole.orthographic ? lens.eye - whole.eye : lens.forward);
                const double depth = whole.orthographic ? 1 : std::max(dot(corner, whole.forward), kLeastSlope);
                widen(whole, dot(corner, whole.right) / depth, dot(corner, whole.up) / depth);
            }
        }
    }
    // A frustum that has both eyes in it, and edges as steep as theirs, holds both of their frusta.
    double back = 0;
    for (const Lens& lens : lenses) {
        const Double3 offset = lens.eye - whole.eye;
        const double x = dot(offset, whole.right);
        const double y = dot(offset, whole.up);
        const double depth =
            whole.orthographic
                ? 0
                : std::max({x / whole.left_edge, x / whole.right_edge, y / whole.bottom_edge, y / whole.top_edge});
        back = std::max(back, depth - dot(offset, whole.forward));
    }
    whole.eye -= whole.forward * back;
    return whole;
}

}  // namespace twinlight

#include "common/frame/cascades.h"

#include <algorithm>
#include <cmath>

#include "common/math/functions.h"
#include "common/math/noise.h"

namespace twinlight {
namespace {

/// A radius is rounded up to this many steps an octave.
constexpr double kRadiusSteps = 32;
/// A centre is snapped to so many texels that a map has this many such steps across. A moving camera then keeps its
/// projections, and so their cached depth, for many frames, at the cost of one step of each map's width.
constexpr uint kStepsAcrossMap = 32;
/// An orthographic view starts at depth 0, which a logarithm cannot.
constexpr double kLeastNearShare = 1e-4;

/// In view space, so that turning the camera cannot change the radius.
struct Sphere {
    Double3 centre;
    double radius = 0;
};

Sphere enclose_slice(const Lens& lens, double near_depth, double far_depth) {
    if (lens.all_around) return {{}, far_depth};
    const auto scale = [&](double depth) { return lens.orthographic ? 1 : depth; };
    const auto at = [&](double x, double y, double depth) {
        return Double3(x * scale(depth), y * scale(depth), depth);
    };
    const auto middle = [&](double depth) {
        return at((lens.left_edge + lens.right_edge) / 2, (lens.bottom_edge + lens.top_edge) / 2, depth);
    };
    const Double3 axis = middle(far_depth) - middle(near_depth);
    const Double3 near_corner = at(lens.right_edge, lens.top_edge, near_depth) - middle(near_depth);
    const Double3 far_corner = at(lens.right_edge, lens.top_edge, far_depth) - middle(far_depth);
    // Equally far from the near and the far corners, unless the far ones alone decide.
    const double share = 0.5 + (dot(far_corner, far_corner) - dot(near_corner, near_corner)) / (2 * dot(axis, axis));
    Sphere sphere{middle(near_depth) + axis * std::min(share, 1.0)};
    for (const double depth : {near_depth, far_depth}) {
        for (const double x : {lens.left_edge, lens.right_edge}) {
            for (const double y : {lens.bottom_edge, lens.top_edge})
                sphere.radius = std::max(sphere.radius, length(at(x, y, depth) - sphere.centre));
        }
    }
    return sphere;
}

double power_of_two_above(double x) {
    int exponent = 0;
    std::frexp(x, &exponent);
    return std::ldexp(1.0, exponent);
}

double round_up(double x, double step) { return std::ceil(x / step) * step; }
double round_to(double x, double step) { return std::floor(x / step + 0.5) * step; }

void choose_basis(SunLight& sun) {
    const Double3 towards(sun.towards);
    const Double3 right =
        normalized(cross(std::abs(towards.y) < 0.9999 ? Double3(0, 1, 0) : Double3(0, 0, -1), towards));
    sun.right = Float3(right);
    sun.down = Float3(cross(right, towards));
}

Double3 along(const SunLight& sun, const Double3& v) {
    return {dot(Double3(sun.right), v), dot(Double3(sun.down), v), dot(Double3(sun.towards), v)};
}

double highest_point(const SunLight& sun, const Bounds& bounds, const Double3& anchor) {
    if (bounds.empty()) return 0;
    return along(sun, bounds.centre() - anchor).z + dot(Double3(abs(sun.towards)), bounds.high - bounds.low) / 2;
}

}  // namespace

std::array<double, kCascades + 1> cascade_splits(double near_depth, double shadow_distance) {
    static_assert(kCascades == 4, "the logarithmic splits come from two square roots");
    const double first = std::clamp(near_depth, shadow_distance * kLeastNearShare, shadow_distance / 2);
    const double ratio = std::sqrt(std::sqrt(shadow_distance / first));
    std::array<double, kCascades + 1> splits{std::min(near_depth, first)};
    double logarithmic = first;
    for (uint i = 1; i < kCascades; ++i) {
        logarithmic *= ratio;
        const double uniform = first + (shadow_distance - first) * i / kCascades;
        splits[i] = uniform + (logarithmic - uniform) * kLogarithmicSplitWeight;
    }
    splits[kCascades] = shadow_distance;
    return splits;
}

void fit_cascades(const Frame& frame, const Bounds& casters, SunLight& sun) {
    const Lens& lens = frame.lens;
    const Settings& settings = frame.settings;
    const Float2 half_angle = circle_point(frame.snapshot.sun.angular_radius_degrees / 360);
    choose_basis(sun);
    sun.half_side = to_real(settings.shadow_map_size) / 2;
    sun.usable_half_side = sun.half_side - kCascadeMarginTexels;
    sun.blend_per_texel = 1 / (sun.usable_half_side * kCascadeBlendShare);
    sun.penumbra_slope = half_angle.y / half_angle.x;
    sun.shadow_distance = settings.shadow_distance;
    sun.fade_per_metre = 1 / (settings.shadow_distance * kShadowFadeShare);
    sun.rotation = settings.temporal || frame.accumulating ? golden_sequence(frame.age) : 0;

    const auto splits = cascade_splits(lens.near_depth, settings.shadow_distance);
    std::array<Sphere, kCascades> spheres;
    for (uint i = 0; i < kCascades; ++i) {
        spheres[i] = enclose_slice(lens, splits[i], splits[i + 1]);
        spheres[i].radius = round_up(spheres[i].radius, power_of_two_above(spheres[i].radius) / (2 * kRadiusSteps));
    }
    // Vertices are measured from a point that seldom moves, so that they round alike as the cascades scroll.
    const double grid = power_of_two_above(spheres.back().radius);
    sun.anchor = Float3(Double3(round_to(lens.eye.x, grid), round_to(lens.eye.y, grid), round_to(lens.eye.z, grid)) -
                        frame.origin);
    const Double3 anchor = Double3(sun.anchor) + frame.origin;
    sun.ceiling = static_cast<float>(round_up(highest_point(sun, casters, anchor), spheres.front().radius));

    for (uint i = 0; i < kCascades; ++i) {
        const auto [in_view, radius] = spheres[i];
        // Snapping moves the centre by up to half a step, and a texel is kept in hand.
        const uint step = 2 * (settings.shadow_map_size / (2 * kStepsAcrossMap));
        const auto texels_per_metre = static_cast<float>((sun.usable_half_side - to_real(step / 2 + 1)) / radius);
        const Double3 centre =
            along(sun, lens.eye + lens.right * in_view.x + lens.up * in_view.y + lens.forward * in_view.z);
        const Double3 snapped(round_to(centre.x * texels_per_metre, step), round_to(centre.y * texels_per_metre, step),
                              (round_to(centre.z, radius) - 2 * radius) * texels_per_metre);
        const Double3 offset = along(sun, anchor) * texels_per_metre - snapped;
        const auto on_grid = [](double texels) { return static_cast<float>(round_to(texels, 1.0 / kSubpixels)); };
        sun.cascades[i] = {on_grid(offset.x), on_grid(offset.y), on_grid(offset.z), texels_per_metre};
    }
}

RasterView cascade_view(const SunLight& sun, uint cascade) {
    const auto [x, y, height, texels_per_metre] = sun.cascades[cascade];
    const uint side = sun.maps.width;
    return {.x_row = {sun.right * texels_per_metre, x + sun.half_side},
            .y_row = {sun.down * texels_per_metre, y + sun.half_side},
            .depth_row = Float4(sun.towards * texels_per_metre, height) * kDepthPerTexel,
            .w_row = {0, 0, 0, 1},
            .eye = sun.anchor,
            .flags = kViewClampsDepth | kViewBothSides,
            .size = Uint2(side),
            .first_texel = cascade * side * side,
            .pitch = side};
}

}  // namespace twinlight

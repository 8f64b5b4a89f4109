#include "common/frame/camera.h"

#include <algorithm>
#include <cmath>

#include "common/math/functions.h"
#include "common/scene/limits.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

constexpr double kOriginGrid = 1024;
constexpr double kDefaultNearStuds = 0.05;

constexpr double kAxisTolerance = 1e-4;
constexpr double kFarthestEye = 1e10;
constexpr double kSteepestEdge = 1e6;
constexpr double kNarrowestPicture = 1e-9;

// In one frame: a turn of 45 degrees, a zoom by half again, or a jump this long and this many times the last one.
constexpr double kCutCosine = 0.7071;
constexpr double kCutZoom = 1.5;
constexpr double kCutStuds = 16;
constexpr double kCutAcceleration = 4;

}  // namespace

void check_eye(const Eye& eye) {
    const auto is_unit = [](const Double3& axis) { return std::abs(length(axis) - 1) <= kAxisTolerance; };
    if (!(length(eye.eye) <= kFarthestEye)) throw InputError("an eye's position must be finite and within 1e10 m");
    if (!is_unit(eye.forward) || !is_unit(eye.up) || !is_unit(eye.right) ||
        !(length(cross(eye.forward, eye.up) - eye.right) <= kAxisTolerance)) {
        throw InputError("an eye's axes must be of unit length, at right angles and not mirrored");
    }
    const double reach = eye.orthographic ? kLargestValue : kSteepestEdge;
    const auto spans = [&](double low, double high) {
        return low >= -reach && high <= reach && high - low >= kNarrowestPicture;
    };
    if (!spans(eye.left_edge, eye.right_edge) || !spans(eye.bottom_edge, eye.top_edge))
        throw InputError("an eye's edges must be finite, with left before right and bottom below top");
    if (!kNonNegative.holds(eye.near_depth)) throw InputError("an eye's near plane must lie ahead of it");
}

Lens make_lens(const Eye& eye, Uint2 size, float stud) {
    Lens lens{eye, size};
    lens.near_depth = eye.orthographic ? 0 : eye.near_depth > 0 ? eye.near_depth : kDefaultNearStuds * stud;
    return lens;
}

Lens make_lens(const Camera& camera, Uint2 size, float stud) {
    Eye eye{.eye = camera.position, .forward = normalized(camera.target - camera.position)};
    if (!(length(eye.forward) > 0.5))
        throw InputError("the camera's position and target are the same point, so it has no direction");
    eye.right = cross(eye.forward, camera.up);
    // Looking straight up or down, the top of the picture is where it would be after tipping over from facing -Z.
    if (length(eye.right) < 1e-9) eye.right = std::abs(eye.forward.x) < 0.5 ? Double3(1, 0, 0) : Double3(0, 0, 1);
    eye.up = normalized(cross(eye.right, eye.forward));
    eye.right = cross(eye.forward, eye.up);

    eye.orthographic = camera.orthographic_height > 0;
    const Float2 half_angle = circle_point(static_cast<float>(camera.fov_degrees / 720));
    eye.top_edge = eye.orthographic ? camera.orthographic_height / 2 : double{half_angle.y} / half_angle.x;
    eye.bottom_edge = -eye.top_edge;
    eye.right_edge = eye.top_edge * size.x / size.y;
    eye.left_edge = -eye.right_edge;
    eye.near_depth = camera.near_distance;
    check_eye(eye);
    return make_lens(eye, size, stud);
}

bool is_camera_cut(const Lens& before, const Lens& after, double last_step, float stud) {
    const double zoom = (after.top_edge - after.bottom_edge) / (before.top_edge - before.bottom_edge);
    return before.orthographic != after.orthographic || std::max(zoom, 1 / zoom) > kCutZoom ||
           dot(before.forward, after.forward) < kCutCosine ||
           length(after.eye - before.eye) > std::max(kCutStuds * stud, kCutAcceleration * last_step);
}

Double3 origin_near(const Double3& eye) {
    const auto snap = [](double x) { return std::floor(x / kOriginGrid + 0.5) * kOriginGrid; };
    return {snap(eye.x), snap(eye.y), snap(eye.z)};
}

View make_view(const Lens& lens, const Double3& origin, float stud, float exposure, Float2 jitter) {
    using Double2 = Vector2<double>;
    const Double2 slope_scale((lens.right_edge - lens.left_edge) / lens.size.x,
                              (lens.bottom_edge - lens.top_edge) / lens.size.y);
    const Double2 slope_offset = Double2(lens.left_edge, lens.top_edge) - Double2(jitter) * slope_scale;
    const Double2 pixel_scale(1 / slope_scale.x, 1 / slope_scale.y);
    return {.eye = Float3(lens.eye - origin),
            .near_depth = static_cast<float>(lens.near_depth),
            .right = Float3(lens.right),
            .perspective = lens.orthographic ? 0.0f : 1.0f,
            .up = Float3(lens.up),
            .exposure = exposure,
            .forward = Float3(lens.forward),
            .stud = stud,
            .slope_scale = Float2(slope_scale),
            .slope_offset = Float2(slope_offset),
            .pixel_scale = Float2(pixel_scale),
            .pixel_offset = Float2(-slope_offset * pixel_scale),
            .jitter = jitter,
            .size = Float2(lens.size)};
}

RasterView make_raster_view(const View& view, float far_depth) {
    const bool perspective = view.perspective > 0;
    const Float4 w_row = perspective ? Float4(view.forward, 0) : Float4(0, 0, 0, 1);
    const Uint2 size(view.size);
    return {.x_row = Float4(view.right, 0) * view.pixel_scale.x + w_row * view.pixel_offset.x,
            .y_row = Float4(view.up, 0) * view.pixel_scale.y + w_row * view.pixel_offset.y,
            .depth_row = perspective ? Float4(0, 0, 0, view.near_depth) : Float4(view.forward * (-1 / far_depth), 1),
            .w_row = w_row,
            .eye = view.eye,
            .flags = 0,
            .size = size,
            .first_texel = 0,
            .pitch = size.x};
}

float far_depth_of(const Lens& lens, const Bounds& bounds) {
    const double reach =
        bounds.empty() ? 1 : dot(bounds.centre() - lens.eye, lens.forward) + length(bounds.high - bounds.low);
    int exponent = 0;
    std::frexp(std::clamp(reach, 1e-3, 1e12), &exponent);
    return std::ldexp(1.0f, exponent);
}

}  // namespace twinlight

#include "common/frame/camera.h"

#include <algorithm>
#include <cmath>

#include "common/math/functions.h"
#include "common/support/error.h"

namespace twinlight {
namespace {

constexpr double kOriginGrid = 1024;
constexpr double kDefaultNearStuds = 0.05;

}  // namespace

Lens make_lens(const Camera& camera, Uint2 size, float stud) {
    Lens lens{.eye = camera.position, .forward = normalized(camera.target - camera.position), .size = size};
    if (!(length(lens.forward) > 0.5))
        throw InputError("the camera's position and target are the same point, so it has no direction");
    lens.right = cross(lens.forward, camera.up);
    // Looking straight up or down, the top of the picture is where it would be after tipping over from facing -Z.
    if (length(lens.right) < 1e-9) lens.right = std::abs(lens.forward.x) < 0.5 ? Double3(1, 0, 0) : Double3(0, 0, 1);
    lens.up = normalized(cross(lens.right, lens.forward));
    lens.right = cross(lens.forward, lens.up);

    lens.orthographic = camera.orthographic_height > 0;
    const Float2 half_angle = circle_point(static_cast<float>(camera.fov_degrees / 720));
    lens.top_edge = lens.orthographic ? camera.orthographic_height / 2 : double{half_angle.y} / half_angle.x;
    lens.bottom_edge = -lens.top_edge;
    lens.right_edge = lens.top_edge * size.x / size.y;
    lens.left_edge = -lens.right_edge;
    lens.near_depth = lens.orthographic          ? 0
                      : camera.near_distance > 0 ? camera.near_distance
                                                 : kDefaultNearStuds * stud;
    return lens;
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

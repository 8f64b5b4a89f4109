#include "common/scene/transform.h"

#include <algorithm>
#include <cmath>

#include "common/math/functions.h"

namespace twinlight {
namespace {

double dot4(const Double4& a, const Double4& b) { return a.x * b.x + a.y * b.y + a.z * b.z + a.w * b.w; }

Double4 multiply(const Double4& a, const Double4& b) {
    const Double3 u(a.x, a.y, a.z);
    const Double3 v(b.x, b.y, b.z);
    return {v * a.w + u * b.w + cross(u, v), a.w * b.w - dot(u, v)};
}

Double4 rotation_about(const Double3& axis, double degrees) {
    const double half_turns = degrees / 720;
    const Float2 point = circle_point(static_cast<float>(half_turns - std::floor(half_turns)));
    return {axis * point.y, point.x};
}

}  // namespace

void Bounds::add(const Double3& point) {
    low = {std::min(low.x, point.x), std::min(low.y, point.y), std::min(low.z, point.z)};
    high = {std::max(high.x, point.x), std::max(high.y, point.y), std::max(high.z, point.z)};
}

void Bounds::add(const Bounds& other) {
    if (other.empty()) return;
    add(other.low);
    add(other.high);
}

double dot(const Double3& a, const Double3& b) { return a.x * b.x + a.y * b.y + a.z * b.z; }
Double3 cross(const Double3& a, const Double3& b) {
    return {a.y * b.z - a.z * b.y, a.z * b.x - a.x * b.z, a.x * b.y - a.y * b.x};
}
double length(const Double3& v) { return std::sqrt(dot(v, v)); }

Double3 normalized(const Double3& v) {
    const double size = length(v);
    return size > 0 ? Double3(v.x / size, v.y / size, v.z / size) : v;
}

Transform to_transform(const Pose& pose) {
    const auto [x, y, z, w] = pose.rotation;
    const double size = dot4(pose.rotation, pose.rotation);
    const double s = size > 0 ? 2 / size : 0;
    return {Double3(1 - s * (y * y + z * z), s * (x * y + z * w), s * (x * z - y * w)) * pose.scale.x,
            Double3(s * (x * y - z * w), 1 - s * (x * x + z * z), s * (y * z + x * w)) * pose.scale.y,
            Double3(s * (x * z + y * w), s * (y * z - x * w), 1 - s * (x * x + y * y)) * pose.scale.z, pose.position};
}

double determinant(const Transform& transform) { return dot(transform.x, cross(transform.y, transform.z)); }

double largest_stretch(const Transform& transform) {
    // Gershgorin's bound on the largest eigenvalue of M^T M, which is exact when there is no shear.
    const auto row = [&](const Double3& axis) {
        return std::abs(dot(axis, transform.x)) + std::abs(dot(axis, transform.y)) + std::abs(dot(axis, transform.z));
    };
    return std::sqrt(std::max({row(transform.x), row(transform.y), row(transform.z)}));
}

Bounds transformed(const Bounds& bounds, const Transform& transform) {
    if (bounds.empty()) return bounds;
    const auto reach = [](const Double3& axis, double half) {
        return Double3(std::abs(axis.x), std::abs(axis.y), std::abs(axis.z)) * half;
    };
    const Double3 half = (bounds.high - bounds.low) * 0.5;
    const Double3 extent = reach(transform.x, half.x) + reach(transform.y, half.y) + reach(transform.z, half.z);
    const Double3 centre = transform.point(bounds.centre());
    return {centre - extent, centre + extent};
}

Affine to_affine(const Transform& transform, const Double3& origin) {
    const Double3 offset = transform.origin - origin;
    const auto row = [&](int axis) {
        return Float4(Double4(transform.x[axis], transform.y[axis], transform.z[axis], offset[axis]));
    };
    return {row(0), row(1), row(2)};
}

Double4 rotation_from_degrees(const Double3& degrees) {
    return multiply(rotation_about({0, 0, 1}, degrees.z),
                    multiply(rotation_about({0, 1, 0}, degrees.y), rotation_about({1, 0, 0}, degrees.x)));
}

Double4 slerp(const Double4& a, const Double4& b, double t) {
    const double alignment = dot4(a, b);
    const Double4 nearer = alignment < 0 ? -b : b;
    if (std::abs(alignment) > 0.9995) return a + (nearer - a) * t;
    const double angle = arc_cosine(static_cast<float>(std::abs(alignment)));
    const auto weight = [&](double share) {
        return double{sine(static_cast<float>(angle * share))} / sine(static_cast<float>(angle));
    };
    return a * weight(1 - t) + nearer * weight(t);
}

}  // namespace twinlight

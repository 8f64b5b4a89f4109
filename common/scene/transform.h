// Placement in double precision. Written out, so that no vectorised library kernel decides how it rounds.
#pragma once

#include "common/layout/geometry.h"

namespace twinlight {

/// The columns of a 3 x 4 matrix.
struct Transform {
    Double3 x{1, 0, 0};
    Double3 y{0, 1, 0};
    Double3 z{0, 0, 1};
    Double3 origin;

    Double3 vector(const Double3& v) const { return x * v.x + y * v.y + z * v.z; }
    Double3 point(const Double3& p) const { return vector(p) + origin; }
    Transform operator*(const Transform& inner) const {
        return {vector(inner.x), vector(inner.y), vector(inner.z), point(inner.origin)};
    }
    bool operator==(const Transform&) const = default;
};

/// Scales, then rotates, then moves.
struct Pose {
    Double3 position;
    Double4 rotation{0, 0, 0, 1};  ///< A quaternion: x, y, z, w.
    Double3 scale{1, 1, 1};
};

/// Empty until something is added.
struct Bounds {
    Double3 low{1e300, 1e300, 1e300};
    Double3 high{-1e300, -1e300, -1e300};

    bool empty() const { return low.x > high.x; }
    Double3 centre() const { return (low + high) * 0.5; }
    void add(const Double3& point);
    void add(const Bounds& other);
};

double dot(const Double3& a, const Double3& b);
Double3 cross(const Double3& a, const Double3& b);
double length(const Double3& v);
/// A zero vector stays zero.
Double3 normalized(const Double3& v);

Transform to_transform(const Pose& pose);
double determinant(const Transform& transform);
/// At least the most that the transform stretches any vector by.
double largest_stretch(const Transform& transform);
Bounds transformed(const Bounds& bounds, const Transform& transform);

/// In floats, with `origin` as the new zero.
Affine to_affine(const Transform& transform, const Double3& origin);

/// Turns about X, then Y, then Z, all fixed axes.
Double4 rotation_from_degrees(const Double3& degrees);
Double4 slerp(const Double4& a, const Double4& b, double t);

}  // namespace twinlight

// A rectangle as seen from a point, sampled evenly in solid angle: Urena, Fajardo and King 2013.
#pragma once

#include <array>

#include "common/math/vector.h"

namespace twinlight::truth {

struct Rectangle {
    Float3 centre;
    Basis frame;  ///< It shines along z.
    Float2 half_size;
};

class SeenRectangle {
public:
    /// `from` must be in front of it.
    SeenRectangle(const Rectangle& rectangle, const Float3& from);

    /// From the viewer to a point on it.
    Float3 sample(Float2 random) const;
    /// In solid angle, given such an offset.
    float density(const Float3& offset) const;

private:
    /// The angles of a rectangle that looks this small cancel away, and sampling its area does as well.
    bool is_small() const { return solid_angle_ < 1e-4; }

    const Rectangle& rectangle_;
    std::array<double, 2> x_;
    std::array<double, 2> y_;
    double z_;
    double solid_angle_ = 0;
};

/// How far along the ray it meets the rectangle's front, or 0.
float distance_to(const Rectangle& rectangle, const Float3& from, const Float3& direction);

}  // namespace twinlight::truth

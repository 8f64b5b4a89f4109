#include "reference/truth/rectangle.h"

#include <algorithm>
#include <cmath>

namespace twinlight::truth {
namespace {

/// The signed solid angle of the rectangle between the viewer's foot point and (x, y), at distance z.
double corner_angle(double x, double y, double z) { return std::atan(x * y / (z * std::sqrt(x * x + y * y + z * z))); }

}  // namespace

SeenRectangle::SeenRectangle(const Rectangle& rectangle, const Float3& from) : rectangle_(rectangle) {
    const Float3 centre = into_basis(rectangle.frame, rectangle.centre - from);
    x_ = {double{centre.x} - rectangle.half_size.x, double{centre.x} + rectangle.half_size.x};
    y_ = {double{centre.y} - rectangle.half_size.y, double{centre.y} + rectangle.half_size.y};
    z_ = std::max(-double{centre.z}, 1e-12);
    solid_angle_ = corner_angle(x_[1], y_[1], z_) - corner_angle(x_[1], y_[0], z_) - corner_angle(x_[0], y_[1], z_) +
                   corner_angle(x_[0], y_[0], z_);
}

Float3 SeenRectangle::sample(Float2 random) const {
    double x = std::lerp(x_[0], x_[1], double{random.x});
    double y = std::lerp(y_[0], y_[1], double{random.y});
    if (!is_small()) {
        // With s = x / sqrt(x^2 + z^2), the strip from 0 to x covers asin(s b1) - asin(s b0). Solve that for s.
        const double b0 = y_[0] / std::hypot(y_[0], z_);
        const double b1 = y_[1] / std::hypot(y_[1], z_);
        const double strip = corner_angle(x_[0], y_[1], z_) - corner_angle(x_[0], y_[0], z_) + random.x * solid_angle_;
        const double s =
            std::sin(strip) / std::sqrt(std::max(b0 * b0 + b1 * b1 - 2 * b0 * b1 * std::cos(strip), 1e-30));
        x = std::clamp(z_ * s / std::sqrt(std::max(1 - s * s, 1e-30)), x_[0], x_[1]);
        const double reach = std::hypot(x, z_);
        const double h =
            std::lerp(y_[0] / std::hypot(y_[0], reach), y_[1] / std::hypot(y_[1], reach), double{random.y});
        y = std::clamp(reach * h / std::sqrt(std::max(1 - h * h, 1e-30)), y_[0], y_[1]);
    }
    return out_of_basis(rectangle_.frame, Float3(Vector3<double>(x, y, -z_)));
}

float SeenRectangle::density(const Float3& offset) const {
    if (!is_small()) return static_cast<float>(1 / solid_angle_);
    const double distance = norm(offset);
    return static_cast<float>(
        std::min(distance * distance * distance / (z_ * (x_[1] - x_[0]) * (y_[1] - y_[0])), 1e18));
}

float distance_to(const Rectangle& rectangle, const Float3& from, const Float3& direction) {
    const Float3 start = into_basis(rectangle.frame, from - rectangle.centre);
    const Float3 heading = into_basis(rectangle.frame, direction);
    if (start.z <= 0 || heading.z >= 0) return 0;
    const float distance = -start.z / heading.z;
    const Float2 at = abs(xy(start) + xy(heading) * distance);
    return at.x <= rectangle.half_size.x && at.y <= rectangle.half_size.y ? distance : 0;
}

}  // namespace twinlight::truth

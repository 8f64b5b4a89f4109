#include "common/math/functions.h"

#include <doctest/doctest.h>

#include <cmath>
#include <functional>
#include <numbers>

#include "common/math/noise.h"
#include "common/shading/color.h"

namespace twinlight {
namespace {

/// The largest of |ours - exact| / max(|exact|, floor) over an interval.
double worst_error(const std::function<float(float)>& ours, const std::function<double(double)>& exact, float from,
                   float to, double floor) {
    constexpr int kSteps = 20000;
    double worst = 0;
    for (int i = 0; i <= kSteps; ++i) {
        const float x = from + (to - from) * static_cast<float>(i) / kSteps;
        worst = std::max(worst, std::abs(ours(x) - exact(x)) / std::max(std::abs(exact(x)), floor));
    }
    return worst;
}

#define AGAINST(ours, exact) [](float x) { return ours; }, [](double x) { return exact; }

TEST_CASE("exponentials and logarithms follow double precision") {
    CHECK(worst_error(AGAINST(power_of_two(x), std::exp2(x)), -100, 100, 0) < 3e-7);
    CHECK(worst_error(AGAINST(log_two(x), std::log2(x)), 0.01f, 4, 1e-6) < 4e-7);
    CHECK(worst_error(AGAINST(log_two(x), std::log2(x)), 4, 1e18f, 0) < 2e-7);
    CHECK(worst_error(AGAINST(coarse_log_two(x), std::log2(x)), 0.5f, 2, 1) < 0.008);
    CHECK(worst_error(AGAINST(power(x, 2.4f), std::pow(x, double{2.4f})), 0.01f, 100, 0) < 2e-6);
    CHECK(worst_error(AGAINST(inverse_root(x), 1 / std::sqrt(x)), 1e-6f, 1e6f, 0) < 1.3e-7);
    CHECK(power_of_two(-3.0f) == 0.125f);
    CHECK(coarse_log_two(8.0f) == 3.0f);
}

TEST_CASE("angles follow double precision") {
    CHECK(worst_error(AGAINST(circle_point(x).x, std::cos(2 * std::numbers::pi * x)), -3, 3, 1) < 2e-7);
    CHECK(worst_error(AGAINST(circle_point(x).y, std::sin(2 * std::numbers::pi * x)), -3, 3, 1) < 2e-7);
    CHECK(worst_error(AGAINST(sine(x), std::sin(x)), -7, 7, 1) < 1e-6);
    CHECK(worst_error(AGAINST(cosine(x), std::cos(x)), -7, 7, 1) < 1e-6);
    CHECK(worst_error(AGAINST(arc_cosine(x), std::acos(x)), -1, 1, 1) < 4e-7);
    CHECK(worst_error(AGAINST(arc_tangent(x, 1.0f), std::atan2(x, 1)), -50, 50, 1) < 3e-7);
    CHECK(worst_error(AGAINST(arc_tangent(1.0f, x), std::atan2(1, x)), -50, 50, 1) < 3e-7);
    CHECK(circle_point(0.25f) == Float2(0, 1));
    CHECK(arc_tangent(0.0f, 0.0f) == 0);
}

TEST_CASE("the sRGB curves follow the standard and undo each other") {
    CHECK(worst_error(AGAINST(linear_from_srgb(x), x <= 0.04045 ? x / 12.92 : std::pow((x + 0.055) / 1.055, 2.4)), 0, 1,
                      1e-9) < 2e-4);
    CHECK(linear_from_srgb(1.0f) == 1.0f);
    for (uint code = 0; code < 256; ++code)
        CHECK(quantise(srgb_from_linear(linear_from_srgb(to_real(code) / 255)), 255) == code);
}

TEST_CASE("the tone curve keeps ordinary colours and never passes white") {
    CHECK(largest(abs(tone_curve({0.54f, 0.34f, 0.14f}) - Float3(0.5f, 0.3f, 0.1f))) < 1e-6f);
    CHECK(tone_curve(Float3(0)) == Float3(0));
    CHECK(largest(tone_curve({65504, 1, 0})) <= 1);
    CHECK(smallest(tone_curve({65504, 1, 0})) > 0.99f);
}

TEST_CASE("every half survives a round trip, ties go to even, and zero has one code") {
    uint wrong = 0;
    for (uint bits = 0; bits < 0x7bffu; ++bits) {
        const float halfway = (half_value(bits) + half_value(bits + 1)) / 2;
        wrong += half_bits(half_value(bits)) != bits || half_bits(halfway) != bits + (bits & 1) ||
                 half_bits(std::nextafter(halfway, 1e9f)) != bits + 1;
    }
    CHECK(wrong == 0);
    CHECK(pack_half2({-0.0f, -1e-12f}) == 0);
    CHECK(pack_half2({1e9f, -2}) == 0xc0007bffu);
    CHECK(pack_float(-0.0f) == 0);
    CHECK(pack_float(1e-40f) == 0);
}

TEST_CASE("packed fractions and directions come back") {
    CHECK(unpack_unorm8x4(0xff0000ffu) == Float4(1, 0, 0, 1));
    CHECK(bytes_of(0x04030201u) == Float4(1, 2, 3, 4));
    CHECK(unpack_unorm16x2(pack_unorm16x2({1, 0})) == Float2(1, 0));
    for (const Float3 axis : {Float3(1, 0, 0), Float3(0, 1, 0), Float3(0, 0, -1), Float3(0, -1, 0)}) {
        CHECK(norm(unpack_direction(pack_direction(axis)) - axis) < 2e-7f);
    }
    float worst = 0;
    for (uint i = 0; i < 5000; ++i) {
        const Float3 direction = from_octahedral(plastic_sequence(i) * 2.0f - 1.0f);
        const Basis basis = basis_around(direction);
        worst = max(worst, max(norm(unpack_direction(pack_direction(direction)) - direction),
                               norm(cross3(basis.x, basis.y) - direction)));
    }
    CHECK(worst < 1e-4f);
}

}  // namespace
}  // namespace twinlight

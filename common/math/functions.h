// Transcendental functions as polynomials of exact operations, so that no maths library or driver has a say.
#pragma once

#include "common/math/vector.h"

BEGIN_FORMULAS

constexpr float kPi = 3.14159274f;
constexpr float kHalfPi = 1.57079637f;
constexpr float kTwoPi = 6.28318548f;
constexpr float kInversePi = 0.318309873f;
constexpr float kInverseTwoPi = 0.159154937f;

/// 2^x, with x held to -100..100.
FORMULA Real power_of_two(Real x) {
    const Real held = clamp(x, -100.0f, 100.0f);
    const Real whole = round_even(held);
    const Real f = held - whole;
    const Real tail = 0.00961812911f + f * (0.00133335581f + f * 0.000154035304f);
    const Real series = 1.0f + f * (0.693147181f + f * (0.240226507f + f * (0.0555041087f + f * tail)));
    return series * as_real(Uint(to_int(whole) + 127) << 23);
}

/// The binary logarithm of a positive, normal x, from the series of atanh.
FORMULA Real log_two(Real x) {
    // Subtracting the bits of sqrt(1/2) centres the significand on 1.
    const Int exponent = Int(as_uint(x) - 0x3f3504f3u) >> 23;
    const Real m = as_real(as_uint(x) - (Uint(exponent) << 23));
    const Real t = divide(m - 1.0f, m + 1.0f);
    const Real u = t * t;
    const Real series = 2.88539008f + u * (0.961796694f + u * (0.577078016f + u * (0.412198583f + u * 0.320598898f)));
    return to_real(exponent) + t * series;
}

/// Within 0.008 of the binary logarithm and exact at powers of two, which is enough to choose a mip level.
FORMULA Real coarse_log_two(Real x) {
    const Real f = as_real((as_uint(x) & 0x7fffffu) | 0x3f800000u) - 1.0f;
    return to_real(Int(as_uint(x) >> 23) - 127) + f + 0.346573591f * f * (1.0f - f);
}

/// x^y for x >= 0, which is held above 1e-20.
FORMULA Real power(Real x, Real y) { return power_of_two(y * log_two(max(x, 1e-20f))); }

/// The cosine and sine of an angle in whole turns, |turns| < 2^20. Quarter turns are exact.
FORMULA Vec2 circle_point(Real turns) {
    const Real quarters = round_even(turns * 4.0f);
    const Real a = (turns - quarters * 0.25f) * kTwoPi;
    const Real u = a * a;
    const Real s = a + a * u * (-0.166666667f + u * (0.00833333333f + u * (-0.000198412698f + u * 2.75573192e-6f)));
    const Real c = 1.0f + u * (-0.5f + u * (0.0416666667f + u * (-0.00138888889f + u * 2.48015873e-5f)));
    const Int quadrant = to_int(quarters);
    const Vec2 point = select((quadrant & 1) != 0, Vec2(-s, c), Vec2(c, s));
    return select((quadrant & 2) != 0, -point, point);
}

FORMULA Real cosine(Real radians_) { return circle_point(radians_ * kInverseTwoPi).x; }
FORMULA Real sine(Real radians_) { return circle_point(radians_ * kInverseTwoPi).y; }

/// Abramowitz and Stegun 4.4.46. x is held to -1..1.
FORMULA Real arc_cosine(Real x) {
    const Real a = min(abs(x), 1.0f);
    const Real tail = 0.0308918810f + a * (-0.0170881256f + a * (0.0066700901f + a * -0.0012624911f));
    const Real series = 1.5707963050f + a * (-0.2145988016f + a * (0.0889789874f + a * (-0.0501743046f + a * tail)));
    const Real angle = root(1.0f - a) * series;
    return select(x < 0.0f, kPi - angle, angle);
}

/// The angle of (x, y) in -pi..pi, by Abramowitz and Stegun 4.4.49. The origin has angle 0.
FORMULA Real arc_tangent(Real y, Real x) {
    const Real t = divide(min(abs(x), abs(y)), max(max(abs(x), abs(y)), 1e-18f));
    const Real u = t * t;
    const Real tail = -0.0752896400f + u * (0.0429096138f + u * (-0.0161657367f + u * 0.0028662257f));
    const Real series = -0.3333314528f + u * (0.1999355085f + u * (-0.1420889944f + u * (0.1065626393f + u * tail)));
    const Real octant = t + t * u * series;
    const Real quadrant = select(abs(y) > abs(x), kHalfPi - octant, octant);
    return select(x < 0.0f, kPi - quadrant, quadrant) * sign_of(y);
}

END_FORMULAS

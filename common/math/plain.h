// Small vectors with GLSL's component-wise operators, over any element: float, double, integers or SIMD lanes.
#pragma once

#include <cstdint>
#include <type_traits>

#include "common/math/language.h"

namespace twinlight {

using uint = std::uint32_t;

/// A vector of stored values widens to a vector of lanes by itself; conversions between numbers are spelled out.
template <class From, class To>
constexpr bool kBroadcasts = std::is_arithmetic_v<From> && !std::is_arithmetic_v<To> && std::is_convertible_v<From, To>;

#define TWINLIGHT_OPERATOR(Vector, op, ...)                                                                            \
    [[gnu::always_inline]] friend constexpr Vector operator op(const Vector& a, const Vector& b) {                     \
        return {__VA_ARGS__};                                                                                          \
    }                                                                                                                  \
    [[gnu::always_inline]] friend constexpr Vector operator op(const Vector& a, const T& b) { return a op Vector(b); } \
    [[gnu::always_inline]] friend constexpr Vector operator op(const T& a, const Vector& b) { return Vector(a) op b; } \
    [[gnu::always_inline]] friend constexpr Vector& operator op##=(Vector& a, const Vector& b) { return a = a op b; }  \
    [[gnu::always_inline]] friend constexpr Vector& operator op##=(Vector& a, const T& b) { return a = a op b; }

template <class T>
struct Vector2 {
    T x{}, y{};

    Vector2() = default;
    FORMULA constexpr Vector2(T x_, T y_) : x(x_), y(y_) {}
    FORMULA constexpr explicit Vector2(T all) : x(all), y(all) {}
    template <class U>
    FORMULA constexpr explicit(!kBroadcasts<U, T>) Vector2(const Vector2<U>& v) : x(T(v.x)), y(T(v.y)) {}

    TWINLIGHT_OPERATOR(Vector2, +, a.x + b.x, a.y + b.y)
    TWINLIGHT_OPERATOR(Vector2, -, a.x - b.x, a.y - b.y)
    TWINLIGHT_OPERATOR(Vector2, *, a.x* b.x, a.y* b.y)
    FORMULA constexpr Vector2 operator-() const { return {-x, -y}; }
    bool operator==(const Vector2&) const = default;
};

template <class T>
struct Vector3 {
    T x{}, y{}, z{};

    Vector3() = default;
    FORMULA constexpr Vector3(T x_, T y_, T z_) : x(x_), y(y_), z(z_) {}
    FORMULA constexpr Vector3(const Vector2<T>& xy, T z_) : x(xy.x), y(xy.y), z(z_) {}
    FORMULA constexpr explicit Vector3(T all) : x(all), y(all), z(all) {}
    template <class U>
    FORMULA constexpr explicit(!kBroadcasts<U, T>) Vector3(const Vector3<U>& v) : x(T(v.x)), y(T(v.y)), z(T(v.z)) {}

    TWINLIGHT_OPERATOR(Vector3, +, a.x + b.x, a.y + b.y, a.z + b.z)
    TWINLIGHT_OPERATOR(Vector3, -, a.x - b.x, a.y - b.y, a.z - b.z)
    TWINLIGHT_OPERATOR(Vector3, *, a.x* b.x, a.y* b.y, a.z* b.z)
    FORMULA constexpr Vector3 operator-() const { return {-x, -y, -z}; }
    FORMULA constexpr const T& operator[](int axis) const { return axis == 0 ? x : axis == 1 ? y : z; }
    bool operator==(const Vector3&) const = default;
};

template <class T>
struct Vector4 {
    T x{}, y{}, z{}, w{};

    Vector4() = default;
    FORMULA constexpr Vector4(T x_, T y_, T z_, T w_) : x(x_), y(y_), z(z_), w(w_) {}
    FORMULA constexpr Vector4(const Vector3<T>& xyz, T w_) : x(xyz.x), y(xyz.y), z(xyz.z), w(w_) {}
    FORMULA constexpr Vector4(const Vector2<T>& xy, const Vector2<T>& zw) : x(xy.x), y(xy.y), z(zw.x), w(zw.y) {}
    FORMULA constexpr explicit Vector4(T all) : x(all), y(all), z(all), w(all) {}
    template <class U>
    FORMULA constexpr explicit(!kBroadcasts<U, T>) Vector4(const Vector4<U>& v)
        : x(T(v.x)), y(T(v.y)), z(T(v.z)), w(T(v.w)) {}

    TWINLIGHT_OPERATOR(Vector4, +, a.x + b.x, a.y + b.y, a.z + b.z, a.w + b.w)
    TWINLIGHT_OPERATOR(Vector4, -, a.x - b.x, a.y - b.y, a.z - b.z, a.w - b.w)
    TWINLIGHT_OPERATOR(Vector4, *, a.x* b.x, a.y* b.y, a.z* b.z, a.w* b.w)
    FORMULA constexpr Vector4 operator-() const { return {-x, -y, -z, -w}; }
    bool operator==(const Vector4&) const = default;
};

#undef TWINLIGHT_OPERATOR

using Float2 = Vector2<float>;
using Float3 = Vector3<float>;
using Float4 = Vector4<float>;
using Int2 = Vector2<int>;
using Uint2 = Vector2<uint>;
using Uint4 = Vector4<uint>;
using Double3 = Vector3<double>;
using Double4 = Vector4<double>;

}  // namespace twinlight

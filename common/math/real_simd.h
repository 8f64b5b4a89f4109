// The primitive operations on SIMD lanes. Include real.h instead.
#pragma once

#include <hwy/highway.h>

#include <concepts>

#include "common/math/real_scalar.h"

static_assert(HWY_TARGET == HWY_AVX2, "Highway chose another target than the compiler flags ask for");

BEGIN_FORMULAS

namespace hn = hwy::HWY_NAMESPACE;

constexpr int kLanes = HWY_LANES(float);

template <class T>
constexpr hn::ScalableTag<T> kTag{};

struct Mask {
    hn::Mask<hn::ScalableTag<float>> raw{};

    Mask() = default;
    FORMULA Mask(decltype(raw) mask) : raw(mask) {}
    FORMULA Mask(std::same_as<bool> auto all)
        : raw(hn::RebindMask(kTag<float>, hn::MaskFromVec(hn::Set(kTag<int>, all ? -1 : 0)))) {}
};

FORMULA Mask operator&&(Mask a, Mask b) { return hn::And(a.raw, b.raw); }
FORMULA Mask operator||(Mask a, Mask b) { return hn::Or(a.raw, b.raw); }
FORMULA Mask operator!=(Mask a, Mask b) { return hn::Xor(a.raw, b.raw); }
FORMULA Mask operator!(Mask a) { return hn::Not(a.raw); }

/// Broadcasts only from exactly T, so that a double or a literal of the wrong kind does not compile.
template <class T>
struct Lanes {
    hn::Vec<hn::ScalableTag<T>> raw{};

    Lanes() = default;
    FORMULA Lanes(decltype(raw) lanes) : raw(lanes) {}
    FORMULA Lanes(std::same_as<T> auto all) : raw(hn::Set(kTag<T>, all)) {}
    template <std::integral U>
    requires(std::integral<T> && !std::same_as<T, U>) FORMULA explicit Lanes(U all)
        : raw(hn::Set(kTag<T>, static_cast<T>(all))) {}
    template <std::integral U>
    requires std::integral<T> FORMULA explicit Lanes(Lanes<U> other) : raw(hn::BitCast(kTag<T>, other.raw)) {}
};

using Real = Lanes<float>;
using Int = Lanes<int>;
using Uint = Lanes<uint>;

#define TWINLIGHT_OPERATOR(Type, op, Operation)                                      \
    FORMULA Type operator op(Type a, Type b) { return hn::Operation(a.raw, b.raw); } \
    FORMULA Type& operator op##=(Type& a, Type b) { return a = a op b; }

#define TWINLIGHT_NUMBER(Type, T)                                                                         \
    TWINLIGHT_OPERATOR(Type, +, Add)                                                                      \
    TWINLIGHT_OPERATOR(Type, -, Sub)                                                                      \
    TWINLIGHT_OPERATOR(Type, *, Mul)                                                                      \
    FORMULA Mask operator==(Type a, Type b) { return hn::RebindMask(kTag<float>, hn::Eq(a.raw, b.raw)); } \
    FORMULA Mask operator<(Type a, Type b) { return hn::RebindMask(kTag<float>, hn::Lt(a.raw, b.raw)); }  \
    FORMULA Mask operator!=(Type a, Type b) { return !(a == b); }                                         \
    FORMULA Mask operator>(Type a, Type b) { return b < a; }                                              \
    FORMULA Mask operator>=(Type a, Type b) { return b <= a; }                                            \
    FORMULA Type min(Type a, Type b) { return hn::Min(a.raw, b.raw); }                                    \
    FORMULA Type max(Type a, Type b) { return hn::Max(a.raw, b.raw); }                                    \
    FORMULA Type select(Mask mask, Type a, Type b) {                                                      \
        return hn::IfThenElse(hn::RebindMask(kTag<T>, mask.raw), a.raw, b.raw);                           \
    }                                                                                                     \
    FORMULA T lane(Type x, int index) {                                                                   \
        alignas(sizeof x) T lanes[kLanes];                                                                \
        hn::Store(x.raw, kTag<T>, lanes);                                                                 \
        return lanes[index];                                                                              \
    }

#define TWINLIGHT_INTEGER(Type, T)                                                                               \
    TWINLIGHT_OPERATOR(Type, &, And)                                                                             \
    TWINLIGHT_OPERATOR(Type, |, Or)                                                                              \
    TWINLIGHT_OPERATOR(Type, ^, Xor)                                                                             \
    FORMULA Mask operator<=(Type a, Type b) { return !Mask(hn::RebindMask(kTag<float>, hn::Lt(b.raw, a.raw))); } \
    FORMULA Type operator~(Type a) { return hn::Not(a.raw); }                                                    \
    FORMULA Type operator<<(Type a, Type bits) { return hn::Shl(a.raw, bits.raw); }                              \
    FORMULA Type operator>>(Type a, Type bits) { return hn::Shr(a.raw, bits.raw); }                              \
    FORMULA Type operator<<(Type a, std::integral auto bits) {                                                   \
        return hn::ShiftLeftSame(a.raw, static_cast<int>(bits));                                                 \
    }                                                                                                            \
    FORMULA Type operator>>(Type a, std::integral auto bits) {                                                   \
        return hn::ShiftRightSame(a.raw, static_cast<int>(bits));                                                \
    }                                                                                                            \
    TWINLIGHT_NUMBER(Type, T)

FORMULA Mask operator<=(Real a, Real b) { return hn::Le(a.raw, b.raw); }
TWINLIGHT_NUMBER(Real, float)
TWINLIGHT_INTEGER(Int, int)
TWINLIGHT_INTEGER(Uint, uint)

#undef TWINLIGHT_OPERATOR
#undef TWINLIGHT_NUMBER
#undef TWINLIGHT_INTEGER

FORMULA Uint as_uint(Real x) { return hn::BitCast(kTag<uint>, x.raw); }
FORMULA Real as_real(Uint bits) { return hn::BitCast(kTag<float>, bits.raw); }
FORMULA Real to_real(Int x) { return hn::ConvertTo(kTag<float>, x.raw); }
FORMULA Real to_real(Uint below_2_31) { return to_real(Int(below_2_31)); }
FORMULA Int to_int(Real x) { return hn::ConvertTo(kTag<int>, x.raw); }
FORMULA Uint to_uint(Real below_2_31) { return Uint(to_int(below_2_31)); }

FORMULA Real operator-(Real x) { return hn::Neg(x.raw); }
FORMULA Int operator-(Int x) { return hn::Neg(x.raw); }
FORMULA Real abs(Real x) { return hn::Abs(x.raw); }
FORMULA Int abs(Int x) { return hn::Abs(x.raw); }
FORMULA Real floor(Real x) { return hn::Floor(x.raw); }
FORMULA Real round_even(Real x) { return hn::Round(x.raw); }
FORMULA Uint count_bits(Uint x) { return hn::PopulationCount(x.raw); }

FORMULA Real divide(Real a, Real b) { return hn::Div(a.raw, b.raw); }
FORMULA Real reciprocal(Real x) { return divide(1.0f, x); }
FORMULA Real root_of_normal(Real x) { return hn::Sqrt(x.raw); }
FORMULA Real root(Real x) { return hn::IfThenZeroElse((x < kSmallestRadicand).raw, root_of_normal(x).raw); }

FORMULA Uint half_bits(Real x) {
    const auto halves = hn::DemoteTo(hn::Rebind<hwy::float16_t, hn::ScalableTag<float>>(), x.raw);
    return hn::PromoteTo(kTag<uint>, hn::BitCast(hn::Rebind<std::uint16_t, hn::ScalableTag<float>>(), halves));
}

FORMULA Uint round_to_halves(Real low, Real high) { return half_bits(low) | (half_bits(high) << 16); }

FORMULA Vector2<Real> unpack_half2(Uint bits) {
    const hn::Repartition<std::uint16_t, hn::ScalableTag<uint>> all;
    const hn::Rebind<hwy::float16_t, hn::ScalableTag<float>> halves;
    // Sort each 128-bit block into its low halves, then its high halves, and join those of the two blocks.
    alignas(16) static constexpr std::uint8_t kOrder[16] = {0, 1, 4, 5, 8, 9, 12, 13, 2, 3, 6, 7, 10, 11, 14, 15};
    const auto sorted =
        hn::BitCast(kTag<std::uint64_t>,
                    hn::TableLookupBytes(hn::BitCast(all, bits.raw), hn::LoadDup128(kTag<std::uint8_t>, kOrder)));
    const hn::Half<hn::ScalableTag<std::uint64_t>> block;
    const auto first = hn::LowerHalf(block, sorted);
    const auto second = hn::UpperHalf(block, sorted);
    return {hn::PromoteTo(kTag<float>, hn::BitCast(halves, hn::InterleaveLower(block, first, second))),
            hn::PromoteTo(kTag<float>, hn::BitCast(halves, hn::InterleaveUpper(block, first, second)))};
}

FORMULA bool any(Mask mask) { return !hn::AllFalse(kTag<float>, mask.raw); }
FORMULA bool all(Mask mask) { return hn::AllTrue(kTag<float>, mask.raw); }

FORMULA uint lane_bits(Mask mask) {
    std::uint8_t bits[8];
    hn::StoreMaskBits(kTag<float>, mask.raw, bits);
    return bits[0];
}

END_FORMULAS

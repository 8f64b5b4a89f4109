// The few spellings that let one header compile as C++ and as GLSL.
//
// Layouts hold plain 32-bit fields (float, uint, int, Float3, ...) and have the same bytes everywhere. Formulas work
// on Real, Int, Uint, Mask and their vectors: one value in a shader, one or several SIMD lanes in C++.
#pragma once

#ifdef __cplusplus

#ifndef TWINLIGHT_LANES
#define TWINLIGHT_LANES one_lane
#endif

#define BEGIN_LAYOUT namespace twinlight {
#define END_LAYOUT }
#define BEGIN_FORMULAS    \
    namespace twinlight { \
    inline namespace TWINLIGHT_LANES {
#define END_FORMULAS \
    }                \
    }
#define FORMULA [[gnu::always_inline]] inline
#define In(Type) const Type&

#else

#define BEGIN_LAYOUT
#define END_LAYOUT
#define BEGIN_FORMULAS
#define END_FORMULAS
#define FORMULA
#define In(Type) const Type
#define constexpr const

#define Float2 vec2
#define Float3 vec3
#define Float4 vec4
#define Int2 ivec2
#define Uint2 uvec2
#define Uint4 uvec4

#define Real float
#define Int int
#define Uint uint
#define Mask bool
#define Vec2 vec2
#define Vec3 vec3
#define Vec4 vec4
#define Ivec2 ivec2
#define Uvec2 uvec2
#define Uvec4 uvec4

#endif

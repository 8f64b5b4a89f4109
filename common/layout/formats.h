// The texel formats of buffers. A row is: name, 32-bit words, channels, channel type, the value that passes see, and
// the functions of common/math/packing.h that turn the words into the value and back.
#pragma once

// clang-format off
#define TEXEL_FORMATS(FORMAT) \
    FORMAT(R32f,       1, 1, kFloat32, Real,  as_real,          pack_float) \
    FORMAT(Rg32f,      2, 2, kFloat32, Vec2,  unpack_float2,    pack_float2) \
    FORMAT(Rgba32f,    4, 4, kFloat32, Vec4,  unpack_float4,    pack_float4) \
    FORMAT(R32Uint,    1, 1, kUint32,  Uint,  Uint,             Uint) \
    FORMAT(Rg32Uint,   2, 2, kUint32,  Uvec2, Uvec2,            Uvec2) \
    FORMAT(Rgba32Uint, 4, 4, kUint32,  Uvec4, Uvec4,            Uvec4) \
    FORMAT(Rg16f,      1, 2, kFloat16, Vec2,  unpack_half2,     pack_half2) \
    FORMAT(Rgba16f,    2, 4, kFloat16, Vec4,  unpack_half4,     pack_half4) \
    FORMAT(Rg16Unorm,  1, 2, kUnorm16, Vec2,  unpack_unorm16x2, pack_unorm16x2) \
    FORMAT(Rgba16Uint, 2, 4, kUint16,  Uvec4, unpack_uint16x4,  pack_uint16x4) \
    FORMAT(Rgba8,      1, 4, kUnorm8,  Vec4,  unpack_unorm8x4,  pack_unorm8x4)
// clang-format on

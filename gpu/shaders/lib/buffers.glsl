// Loads and stores for shaders, named as in reference/lib/buffers.h. Include common/layout/buffer.h instead.
#pragma once

#include "common/math/packing.h"
#include "lib/diagnostics.glsl"

#define size_of(b) ivec2(b.width, b.height)
#define index_of(b, texel) (uint((texel).y) * b.width + uint((texel).x))
#define CHECKED(b, index) checked_index(b.address, index, b.width* b.height)

// `element(b, i)` reads a record or a texel's words. `ELEMENT(Texel, b, i)` is the same place as something to assign
// to, to use in an atomic, or to take a single member of.
#define ELEMENT(Texel, b, index) Texel##Memory(b.address)[CHECKED(b, index)].item

// A reference is to one element, and is stepped as a 64-bit address. NVIDIA's compiler then folds the offsets of
// members and neighbours into the loads; with an array it works out each address afresh in 32 bits.
#define BOUND_TYPES(Texel, Stored, alignment)                                                                       \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) buffer Texel##Memory { Stored item; };     \
    layout(buffer_reference, scalar, buffer_reference_align = alignment) restrict readonly buffer Texel##Constant { \
        Stored item;                                                                                                \
    };                                                                                                              \
    struct Read##Texel {                                                                                            \
        uvec2 address;                                                                                              \
        uint width;                                                                                                 \
        uint height;                                                                                                \
    };                                                                                                              \
    struct Write##Texel {                                                                                           \
        uvec2 address;                                                                                              \
        uint width;                                                                                                 \
        uint height;                                                                                                \
    };                                                                                                              \
    struct Update##Texel {                                                                                          \
        uvec2 address;                                                                                              \
        uint width;                                                                                                 \
        uint height;                                                                                                \
    };                                                                                                              \
    Stored element(Read##Texel b, uint index) { return Texel##Constant(b.address)[CHECKED(b, index)].item; }        \
    Stored element(Update##Texel b, uint index) { return ELEMENT(Texel, b, index); }

#define RECORD_BUFFER(Record) BOUND_TYPES(Record, Record, 16)

#define LOADS(Bound, Value, decode)                                          \
    Value load(Bound b, uint index) { return decode(element(b, index)); }    \
    Value load(Bound b, ivec2 texel) { return load(b, index_of(b, texel)); } \
    Value load_near(Bound b, ivec2 pixel, ivec2 offset) {                    \
        return load(b, clamp(pixel + offset, ivec2(0), size_of(b) - 1));     \
    }

// The texel `steps` further on than `index`.
#define LOAD_AFTER(Texel, Value, decode)                                                                  \
    Value load_after(Read##Texel b, uint index, uint steps) {                                             \
        return kChecked ? load(b, index + steps) : decode(Texel##Constant(b.address)[index][steps].item); \
    }

#define STORES(Bound, Texel, Value, encode)                  \
    void store(Bound b, uint index, Value value) {           \
        if (kChecked) check_finite(b.address, index, value); \
        ELEMENT(Texel, b, index) = encode(value);            \
    }                                                        \
    void store(Bound b, ivec2 texel, Value value) { store(b, index_of(b, texel), value); }

#define load_bits element
#define WORDS_1 uint
#define WORDS_2 uvec2
#define WORDS_4 uvec4
#define BYTES_1 4
#define BYTES_2 8
#define BYTES_4 16

#define TEXEL_ACCESS(Texel, words, channels, channel, Value, decode, encode) \
    BOUND_TYPES(Texel, WORDS_##words, BYTES_##words)                         \
    LOADS(Read##Texel, Value, decode)                                        \
    LOADS(Update##Texel, Value, decode)                                      \
    LOAD_AFTER(Texel, Value, decode)                                         \
    STORES(Write##Texel, Texel, Value, encode)                               \
    STORES(Update##Texel, Texel, Value, encode)

TEXEL_FORMATS(TEXEL_ACCESS)

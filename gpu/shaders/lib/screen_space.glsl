// Loads that the screen-space passes share, named as in reference/lib/screen_space.h.
#pragma once

#include "common/shading/screen_space.h"

// The texel nearest to `texel` that the buffer has.
#define load_held(b, texel) load_near(b, texel, ivec2(0))

// Two texels by two from `corner` on, in reading order.
vec4 load_quad(ReadR32f b, ivec2 corner) {
    return vec4(load_held(b, corner), load_near(b, corner, ivec2(1, 0)), load_near(b, corner, ivec2(0, 1)),
                load_near(b, corner, ivec2(1, 1)));
}

// Where a pixel stands in the low-discrepancy sequences in this frame.
uint noise_index(const Noise noise, ivec2 pixel) {
    return load(noise.hilbert, hilbert_texel(pixel)) + noise.first_index;
}

// Filtered reads of tables, octahedral atlases and the sky's panorama.
#pragma once

#include "common/shading/atlas.h"

#define SAMPLE_CELL(Table, Value)                                                                          \
    Value sample_cell(const Table table, const Cell cell) {                                                \
        const uint top = index_of(table, cell.texel);                                                      \
        const uint bottom = top + table.width;                                                             \
        return lerp(lerp(load(table, top), load_after(table, top, 1u), cell.share.x),                      \
                    lerp(load(table, bottom), load_after(table, bottom, 1u), cell.share.x), cell.share.y); \
    }

SAMPLE_CELL(ReadRgba16f, vec4)
SAMPLE_CELL(ReadRg16Unorm, vec2)

// `level` may lie between two, and must not be past the last.
vec3 sample_atlas(const ReadRgba16f maps, const Atlas atlas, vec3 direction, float level, uint map) {
    const vec2 octahedral = to_octahedral(direction);
    const float share = fraction(level);
    const vec3 finer = sample_cell(maps, atlas_cell(atlas, octahedral, to_uint(level), map)).rgb;
    if (share <= 0.0f) return finer;
    const vec3 coarser = sample_cell(maps, atlas_cell(atlas, octahedral, to_uint(level) + 1u, map)).rgb;
    return lerp(finer, coarser, share);
}

vec4 sample_corners(const ReadRgba16f image, const Corners cell) {
    const vec4 top = lerp(load(image, cell.first), load(image, ivec2(cell.second.x, cell.first.y)), cell.share.x);
    const vec4 bottom = lerp(load(image, ivec2(cell.first.x, cell.second.y)), load(image, cell.second), cell.share.x);
    return lerp(top, bottom, cell.share.y);
}

vec3 sample_panorama(const ReadRgba16f panorama, vec3 direction) {
    return sample_corners(panorama, panorama_cell(size_of(panorama), direction)).rgb;
}

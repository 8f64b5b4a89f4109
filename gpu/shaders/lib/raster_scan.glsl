// The rasteriser's back half: finds the pixels that a triangle covers in a rectangle and hands them to the pass.
#pragma once

#include "lib/raster_queues.glsl"
#include "lib/textures.glsl"
#include "lib/triangles.glsl"

// The pass defines these. `texel` is an index into its target and `depth` the bits of a positive float. `may_win` only
// saves alpha tests, so it may say yes when in doubt.
bool may_win(uint texel, uint depth);
void draw_fragment(uint texel, uint depth, uint id);

const ivec2 kTileSize = ivec2(64, 16);

ivec2 unpack_pixel(uint bits) { return ivec2(bits & 0xffffu, bits >> 16); }

// An edge function's value at a pixel (z) and its steps to the next in x and y. Pixel centres are whole pixels apart,
// so the low bits never change and can be dropped. A value too large to change sign within a tile can be capped.
ivec3 edge_function(ivec2 from, ivec2 to, ivec2 pixel) {
    const ivec2 edge = to - from;
    const ivec2 offset = (pixel << kSubpixelBits) + (kSubpixels >> 1) - from;
    const bool top_or_left = edge.y < 0 || (edge.y == 0 && edge.x > 0);
    const int64_t value =
        int64_t(edge.x) * int64_t(offset.y) - int64_t(edge.y) * int64_t(offset.x) - (top_or_left ? 0l : 1l);
    return ivec3(-edge.y, edge.x, int(clamp(value >> kSubpixelBits, -1073741824l, 1073741824l)));
}

bool is_solid(const ScreenTriangle screen, ivec2 pixel) {
    const RasterView view = element(pass.raster.views, screen.view);
    const Instance instance = element(pass.geometry.instances, screen.instance & ~kMaskedBit);
    const MaterialRecord material = element(pass.materials.records, instance.material);
    const Triangle triangle = load_triangle(instance, load_indices(instance, screen.id));
    const Barycentrics at = barycentrics_at(clip_position(view, instance, triangle.a.position),
                                            clip_position(view, instance, triangle.b.position),
                                            clip_position(view, instance, triangle.c.position), to_real(pixel) + 0.5f);
    float alpha = vertex_color(instance, triangle, at.weights).w * material.base_color.w;
    if (material.map_count > 0u) {
        const MapRecord map = element(pass.materials.maps, material.first_map);
        if (map.kind == kMapBaseColor) {
            const Footprint footprint =
                footprint_of(map, map_coordinates(map, triangle, at), kCutOutTaps, kInverseCutOutTaps);
            const TexelQuad quad = cut_out_quad(map, footprint);
            const uint level_offset = load(pass.materials.level_offsets, footprint.level + map.first_level);
            alpha *= filtered_alpha(load_quad(level_offset, quad), quad.share);
        }
    }
    return alpha >= material.alpha_cutoff;
}

// Visits the pixels first + start + stride * (i, j) up to `last`, which is at most a tile from `first`.
void scan(const ScreenTriangle triangle, ivec2 first, ivec2 last, ivec2 start, ivec2 stride) {
    const ivec3 ab = edge_function(triangle.plane.anchor, triangle.b, first);
    const ivec3 bc = edge_function(triangle.b, triangle.c, first);
    const ivec3 ca = edge_function(triangle.c, triangle.plane.anchor, first);
    const ivec3 per_x = ivec3(ab.x, bc.x, ca.x);
    const ivec3 per_y = ivec3(ab.y, bc.y, ca.y);
    const ivec3 corner = ivec3(ab.z, bc.z, ca.z);
    const ivec2 span = last - first;
    const ivec3 best = corner + max(per_x, 0) * span.x + max(per_y, 0) * span.y;
    if ((best.x | best.y | best.z) < 0) return;

    const RasterView view = element(pass.raster.views, triangle.view);
    const bool masked = (kFeatures & kRasterMasked) != 0u && (triangle.instance & kMaskedBit) != 0u;
    // One loop for both axes, so that threads with rectangles of different shapes stay together.
    for (ivec2 offset = start; offset.y <= span.y;) {
        const ivec3 values = corner + per_x * offset.x + per_y * offset.y;
        if ((values.x | values.y | values.z) >= 0 && offset.x <= span.x) {
            const ivec2 pixel = first + offset;
            const float depth = depth_at(triangle.plane, pixel);
            const uint texel = view.first_texel + uint(pixel.y) * view.pitch + uint(pixel.x);
            if (depth > kFarthestDepth && (!masked || (may_win(texel, as_uint(depth)) && is_solid(triangle, pixel)))) {
                draw_fragment(texel, as_uint(depth), triangle.id);
            }
        }
        offset.x += stride.x;
        if (offset.x - start.x > span.x) offset = ivec2(start.x, offset.y + stride.y);
    }
}

uvec2 tiles_of(const ScreenTriangle triangle) {
    return uvec2(unpack_pixel(triangle.last) - unpack_pixel(triangle.first)) / uvec2(kTileSize) + 1u;
}

void scan_tile(const ScreenTriangle triangle, uint tile, ivec2 start, ivec2 stride) {
    const uint columns = tiles_of(triangle).x;
    const uint row = tile == 0u ? 0u : tile / columns;
    const ivec2 first = unpack_pixel(triangle.first) + ivec2(tile - row * columns, row) * kTileSize;
    scan(triangle, first, min(first + kTileSize - 1, unpack_pixel(triangle.last)), start, stride);
}

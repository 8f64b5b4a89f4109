// The rasteriser's back half: finds the pixels that a triangle covers and hands them to the pass.
#pragma once

#include "lib/raster_setup.glsl"
#include "lib/textures.glsl"

// The pass defines these. `texel` is an index into its target and `depth` the bits of a positive float. `may_win` only
// saves alpha tests, so it may say yes when in doubt.
bool may_win(uint texel, uint depth);
void draw_fragment(uint texel, uint depth, uint id);

const int kMostScannedRows = 8;
const int kMostStaggeredRows = 16;

// What the alpha test of one triangle needs.
struct CutOut {
    vec4 a;
    vec4 b;
    vec4 c;
    Triangle triangle;
    Instance instance;
    MaterialRecord material;
    MapRecord map;
    bool mapped;
};

CutOut load_cut_out(const ScreenTriangle screen) {
    const RasterView view = element(pass.raster.views, screen.view);
    CutOut cut_out;
    cut_out.instance = element(pass.geometry.instances, screen.instance & ~kMaskedBit);
    cut_out.triangle = load_triangle(cut_out.instance, load_indices(cut_out.instance, screen.id));
    cut_out.material = element(pass.materials.records, cut_out.instance.material);
    if (cut_out.material.map_count > 0u) cut_out.map = element(pass.materials.maps, cut_out.material.first_map);
    cut_out.mapped = cut_out.material.map_count > 0u && cut_out.map.kind == kMapBaseColor;
    cut_out.a = clip_position(view, cut_out.instance, cut_out.triangle.a.position);
    cut_out.b = clip_position(view, cut_out.instance, cut_out.triangle.b.position);
    cut_out.c = clip_position(view, cut_out.instance, cut_out.triangle.c.position);
    return cut_out;
}

bool is_solid(const CutOut cut_out, ivec2 pixel) {
    const Barycentrics at = barycentrics_at(cut_out.a, cut_out.b, cut_out.c, to_real(pixel) + 0.5f);
    float alpha = vertex_color(cut_out.instance, cut_out.triangle, at.weights).w * cut_out.material.base_color.w;
    if (cut_out.mapped) {
        const Footprint footprint = footprint_of(cut_out.map, map_coordinates(cut_out.map, cut_out.triangle, at),
                                                 kCutOutTaps, kInverseCutOutTaps);
        const TexelQuad quad = cut_out_quad(cut_out.map, footprint);
        const uint level_offset = load(pass.materials.level_offsets, footprint.level + cut_out.map.first_level);
        alpha *= filtered_alpha(load_quad(level_offset, quad), quad.share);
    }
    return alpha >= cut_out.material.alpha_cutoff;
}

// A triangle's three edge functions, which are all at least 0 at a pixel that it covers.
struct Edges {
    ivec3 values;
    ivec3 per_x;
    ivec3 per_y;
};

Edges edges_at(const ScreenTriangle triangle, ivec2 pixel) {
    const ivec3 ab = edge_function(triangle.plane.anchor, triangle.b, pixel);
    const ivec3 bc = edge_function(triangle.b, triangle.c, pixel);
    const ivec3 ca = edge_function(triangle.c, triangle.plane.anchor, pixel);
    return Edges(ivec3(ab.z, bc.z, ca.z), ivec3(ab.x, bc.x, ca.x), ivec3(ab.y, bc.y, ca.y));
}

bool is_inside(ivec3 values) { return (values.x | values.y | values.z) >= 0; }

uint texel_at(const RasterView view, ivec2 pixel) {
    return view.first_texel + uint(pixel.y) * view.pitch + uint(pixel.x);
}

// For a solid triangle of a few pixels.
void scan_bounds(const ScreenTriangle triangle) {
    const RasterView view = element(pass.raster.views, triangle.view);
    const ivec2 first = unpack_pixel(triangle.first);
    const ivec2 span = unpack_pixel(triangle.last - triangle.first);
    const Edges edges = edges_at(triangle, first);
    // One loop for both axes, so that threads with bounds of different shapes stay together.
    for (ivec2 offset = ivec2(0); offset.y <= span.y;) {
        const float depth = depth_at(triangle.plane, first + offset);
        if (is_inside(edges.values + edges.per_x * offset.x + edges.per_y * offset.y) && depth > kFarthestDepth) {
            draw_fragment(texel_at(view, first + offset), as_uint(depth), triangle.id);
        }
        offset = offset.x < span.x ? ivec2(offset.x + 1, offset.y) : ivec2(0, offset.y + 1);
    }
}

// The rows of a column that may be covered, from x to before y. A long, thin triangle leaves most of a tile empty.
ivec2 covered_rows(const Edges edges, int rows) {
    vec2 span = vec2(0.0f, to_real(rows - 1));
    [[unroll]] for (int i = 0; i < 3; ++i) {
        const float crossing = -divide(to_real(edges.values[i]), edges.per_y[i] == 0 ? 1.0f : to_real(edges.per_y[i]));
        span.x = edges.per_y[i] > 0 ? max(span.x, crossing) : span.x;
        span.y = edges.per_y[i] < 0 ? min(span.y, crossing) : span.y;
    }
    return to_int(clamp(span + vec2(0.99f, 1.01f), vec2(0.0f), vec2(to_real(rows))));
}

// Draws up to `height` pixels, at most 128, from `top` downwards. Of a masked triangle it draws none, and gives a bit
// for each of at most 32 that awaits draw_if_solid().
uint scan_column(const ScreenTriangle triangle, ivec2 top, int height, bool may_be_masked) {
    const ivec2 last = unpack_pixel(triangle.last);
    const int rows = min(height, last.y - top.y + 1);
    const Edges edges = edges_at(triangle, top);
    if (top.x > last.x || !is_inside(edges.values + max(edges.per_y, 0) * (rows - 1))) return 0u;

    const RasterView view = element(pass.raster.views, triangle.view);
    const bool masked = may_be_masked && (kFeatures & kRasterMasked) != 0u && (triangle.instance & kMaskedBit) != 0u;
    uint untested = 0u;
    ivec2 span = ivec2(0, rows);
    if (height > kMostScannedRows) {
        span = covered_rows(edges, rows);
        // Lanes that stay on one row share their sectors of memory.
        if (subgroupAny(span.y - span.x > kMostStaggeredRows)) span.x = subgroupMin(span.x);
    }
    ivec3 values = edges.values + edges.per_y * span.x;
    vec2 offset = offset_in_plane(triangle.plane, top + ivec2(0, span.x));
    uint texel = texel_at(view, top + ivec2(0, span.x));
    const int count = span.y - span.x;
    for (int first = 0; first < count; first += 4) {
        [[unroll]] for (int i = 0; i < 4; ++i) {
            const float depth = depth_at_offset(triangle.plane, offset);
            const bool covered = is_inside(values);
            if (covered && depth > kFarthestDepth && first + i < count) {
                if (masked) {
                    untested |= may_win(texel, as_uint(depth)) ? 1u << (first + i) : 0u;
                } else {
                    draw_fragment(texel, as_uint(depth), triangle.id);
                }
            }
            values += edges.per_y;
            offset.y += to_real(kSubpixels);
            texel += view.pitch;
        }
    }
    return untested;
}

void draw_if_solid(const ScreenTriangle triangle, const CutOut cut_out, ivec2 pixel) {
    if (!is_solid(cut_out, pixel)) return;
    const RasterView view = element(pass.raster.views, triangle.view);
    draw_fragment(texel_at(view, pixel), as_uint(depth_at(triangle.plane, pixel)), triangle.id);
}

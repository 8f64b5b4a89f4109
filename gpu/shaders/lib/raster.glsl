// The rasteriser, for a GROUP_PASS of kRasterThreads with members `raster`, `geometry` and `materials`. The pass defines
// target_texels(), may_win() and draw_fragment(), and calls rasterise(). gpu/raster.h records its stages.
#pragma once

#include "lib/raster_scan.glsl"

// A triangle whose bounds hold at most this many pixels is drawn by the thread that set it up.
const int kSmallTrianglePixels = 24;

shared ivec4 meshlet_corners[kMeshletVertices];  // Position, the bits of depth, outcode.

void cull_meshlet(uint item) {
    if (item / kDrawMeshlets >= pass.raster.draws.width) return;
    const Draw draw = element(pass.raster.draws, item / kDrawMeshlets);
    if (item % kDrawMeshlets >= draw.meshlet_count) return;
    const Instance instance = element(pass.geometry.instances, draw.instance);
    const Meshlet meshlet = element(pass.raster.meshlets, draw.first_meshlet + item % kDrawMeshlets);
    if ((instance.flags & kInstanceDeformed) != 0u ||
        may_be_seen(element(pass.raster.views, draw.view), instance.world_from_object, meshlet.centre, meshlet.radius)) {
        queue_meshlet(item);
    }
}

vec4 clip_of(const Draw draw, const Meshlet meshlet, uint slot) {
    const Instance instance = element(pass.geometry.instances, draw.instance);
    const uint index = load(pass.raster.meshlet_vertices, slot + meshlet.first_vertex);
    return clip_position(element(pass.raster.views, draw.view), instance,
                         element(pass.geometry.vertices, index + instance.first_vertex).position);
}

void add_triangle(const Draw draw, const ScreenVertex a, const ScreenVertex b, const ScreenVertex c, uint id) {
    const uint flags = element(pass.geometry.instances, draw.instance).flags;
    const RasterView view = element(pass.raster.views, draw.view);
    const ivec2 ab = b.position - a.position;
    const ivec2 ac = c.position - a.position;
    const int64_t area = int64_t(ab.x) * int64_t(ac.y) - int64_t(ab.y) * int64_t(ac.x);
    const bool front = (area < 0l) != ((flags & kInstanceMirrored) != 0u);
    if (area == 0l || !(front || (flags & kInstanceDoubleSided) != 0u || (view.flags & kViewBothSides) != 0u)) return;

    const ivec2 low = min(a.position, min(b.position, c.position));
    const ivec2 high = max(a.position, max(b.position, c.position));
    const ivec2 first = max((low + (kSubpixels >> 1) - 1) >> kSubpixelBits, 0);
    const ivec2 last = min((high - (kSubpixels >> 1)) >> kSubpixelBits, ivec2(view.size) - 1);
    if (first.x > last.x || first.y > last.y) return;

    const ScreenVertex second = area < 0l ? c : b;
    const ScreenVertex third = area < 0l ? b : c;
    const bool masked = (flags & kInstanceMasked) != 0u;
    const ScreenTriangle triangle = ScreenTriangle(depth_plane(a, second, third), id, second.position, third.position,
                                                   draw.instance | (masked ? kMaskedBit : 0u), draw.view,
                                                   uint(first.x | first.y << 16), uint(last.x | last.y << 16));
    const uvec2 tiles = tiles_of(triangle);
    const bool small = !masked && (last.x - first.x + 1) * (last.y - first.y + 1) <= kSmallTrianglePixels;
    for (uint tile = small ? 0u : queue_tiles(triangle, tiles.x * tiles.y); tile < tiles.x * tiles.y; ++tile) {
        scan_tile(triangle, tile, ivec2(0), ivec2(1));
    }
}

vec4 polygon[kMostClippedCorners];

// Sutherland and Hodgman's clipping of `polygon`, which starts as a triangle. Returns how many corners it has left.
uint clip_polygon(uint planes) {
    uint count = 3u;
    // Cutting at the near plane makes corners that may lie beyond any other.
    for (uint plane = (planes & 1u) ^ 1u; plane < kClipPlanes; ++plane) {
        const vec4 before[kMostClippedCorners] = polygon;
        const uint count_before = count;
        count = 0u;
        for (uint i = 0u; i < count_before; ++i) {
            const vec4 from = before[i];
            const vec4 to = before[i + 1u == count_before ? 0u : i + 1u];
            const bool from_inside = clip_height(plane, from) >= 0.0f;
            const bool to_inside = clip_height(plane, to) >= 0.0f;
            if (from_inside && count < kMostClippedCorners) polygon[count++] = from;
            if (from_inside != to_inside && count < kMostClippedCorners) {
                polygon[count++] = cut_edge(plane, from_inside ? from : to, from_inside ? to : from);
            }
        }
    }
    return count;
}

ScreenVertex screen_vertex(ivec4 corner) { return ScreenVertex(corner.xy, as_real(uint(corner.z))); }

void draw_meshlet(uint group, uint thread) {
    if (group >= queue_header.meshlet_count) return;
    const uint item = meshlet_queue[group];
    const Draw draw = element(pass.raster.draws, item / kDrawMeshlets);
    const Meshlet meshlet = element(pass.raster.meshlets, draw.first_meshlet + item % kDrawMeshlets);
    if (thread < meshlet.vertex_count) {
        const vec4 clip = clip_of(draw, meshlet, thread);
        const ScreenVertex vertex = to_screen(clip);
        meshlet_corners[thread] =
            ivec4(vertex.position, as_uint(vertex.depth), outcode(element(pass.raster.views, draw.view), clip));
    }
    barrier();
    if (thread >= meshlet.triangle_count) return;

    const uvec2 record = load(pass.raster.meshlet_triangles, meshlet.first_triangle + thread);
    const uvec3 slots = uvec3(record.x & 0xffu, (record.x >> 8) & 0xffu, record.x >> 16);
    const ivec4 corner_a = meshlet_corners[slots.x];
    const ivec4 corner_b = meshlet_corners[slots.y];
    const ivec4 corner_c = meshlet_corners[slots.z];
    if ((uint(corner_a.w & corner_b.w & corner_c.w) & kOutsideView) != 0u) return;
    const uint id = element(pass.geometry.instances, draw.instance).first_triangle + record.y;
    const uint planes = uint(corner_a.w | corner_b.w | corner_c.w) & kNeedsClipping;

    ScreenVertex a = screen_vertex(corner_a);
    ScreenVertex b = screen_vertex(corner_b);
    ScreenVertex c = screen_vertex(corner_c);
    uint count = 3u;
    if (planes != 0u) {
        for (uint i = 0u; i < 3u; ++i) polygon[i] = clip_of(draw, meshlet, (record.x >> (8u * i)) & 0xffu);
        count = clip_polygon(planes);
    }
    for (uint i = 2u; i < count; ++i) {
        if (planes != 0u) {
            a = to_screen(polygon[0]);
            b = to_screen(polygon[i - 1u]);
            c = to_screen(polygon[i]);
        }
        add_triangle(draw, a, b, c, id);
    }
}

// kTileThreads threads sweep a tile in blocks of 8 x 4 pixels.
void draw_tile(uint group, uint thread) {
    const uint slot = group * kTilesPerGroup + thread / kTileThreads;
    if (slot >= queue_header.tile_count) return;
    const uvec2 tile = tile_queue[slot];
    scan_tile(triangle_queue[tile.x], tile.y, ivec2(thread & 7u, (thread >> 3) & 3u), ivec2(8, 4));
}

void rasterise(uint group, uint thread) {
    if (kStage == kRasterReset && group == 0u && thread == 0u) reset_queues();
    if (kStage == kRasterCull) cull_meshlet(group * kRasterThreads + thread);
    if (kStage == kRasterMeshlets) draw_meshlet(group, thread);
    if (kStage == kRasterTiles) draw_tile(group, thread);
}

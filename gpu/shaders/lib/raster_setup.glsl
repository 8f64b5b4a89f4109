// From a meshlet's triangle to the screen, for a pass with members `raster` and `geometry`: clipping, culling and
// edges.
#pragma once

#include "lib/triangles.glsl"

// One triangle on the screen, clockwise. A clipped triangle becomes several with the same id.
struct ScreenTriangle {
    DepthPlane plane;  // Its anchor is the first corner.
    uint id;
    ivec2 b;
    ivec2 c;
    uint instance;  // Bit 31: it is alpha-masked.
    uint view;
    uint first;  // The pixels whose centres its bounds hold, inclusive and within the view: x | y << 16.
    uint last;
};

const uint kMaskedBit = 0x80000000u;

vec4 clip_of(const Draw draw, const Meshlet meshlet, uint slot) {
    const Instance instance = element(pass.geometry.instances, draw.instance);
    const uint index = load(pass.raster.meshlet_vertices, slot + meshlet.first_vertex);
    return clip_position(element(pass.raster.views, draw.view), instance,
                         element(pass.geometry.vertices, index + instance.first_vertex).position);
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

// False if the triangle faces away or its bounds hold no pixel.
bool set_up_triangle(const Draw draw, const ScreenVertex a, const ScreenVertex b, const ScreenVertex c, uint id,
                     out ScreenTriangle triangle) {
    const uint flags = element(pass.geometry.instances, draw.instance).flags;
    const RasterView view = element(pass.raster.views, draw.view);
    const ivec2 ab = b.position - a.position;
    const ivec2 ac = c.position - a.position;
    const int64_t area = int64_t(ab.x) * int64_t(ac.y) - int64_t(ab.y) * int64_t(ac.x);
    const bool front = (area < 0l) != ((flags & kInstanceMirrored) != 0u);
    if (area == 0l || !(front || (flags & kInstanceDoubleSided) != 0u || (view.flags & kViewBothSides) != 0u))
        return false;

    const ivec2 low = min(a.position, min(b.position, c.position));
    const ivec2 high = max(a.position, max(b.position, c.position));
    const ivec2 first = max((low + (kSubpixels >> 1) - 1) >> kSubpixelBits, 0);
    const ivec2 last = min((high - (kSubpixels >> 1)) >> kSubpixelBits, ivec2(view.size) - 1);
    if (first.x > last.x || first.y > last.y) return false;

    const ScreenVertex second = area < 0l ? c : b;
    const ScreenVertex third = area < 0l ? b : c;
    const bool masked = (flags & kInstanceMasked) != 0u;
    triangle = ScreenTriangle(depth_plane(a, second, third), id, second.position, third.position,
                              draw.instance | (masked ? kMaskedBit : 0u), draw.view, uint(first.x | first.y << 16),
                              uint(last.x | last.y << 16));
    return true;
}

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

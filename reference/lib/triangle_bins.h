// The rasteriser's front half: culls, clips and snaps triangles, and sorts them into the tiles that they may touch.
#pragma once

#include <functional>
#include <span>
#include <vector>

#include "common/shading/raster.h"
#include "reference/lib/pass.h"

BEGIN_FORMULAS

constexpr int kBinSide = 64;

/// One triangle on the screen, clockwise. A clipped triangle becomes several with the same id.
struct ScreenTriangle {
    std::array<Int2, 3> corners;  ///< In subpixels.
    std::array<float, 3> depths;
    uint id;
    uint instance;
    bool masked;
    Int2 first;  ///< The pixels whose centres its bounds hold, inclusive and within the view.
    Int2 last;
};

struct Bin {
    const RasterView* view;
    Int2 origin;
    Int2 size;
    std::span<const ScreenTriangle* const> triangles;
};

/// Calls `draw` in parallel for tiles that have triangles. A tile may come again later with more of them, but never
/// on two threads at once.
void for_each_bin(const Raster& raster, const Geometry& geometry, const std::function<void(const Bin&)>& draw);

/// A triangle's edge functions over a part of a bin, which are not negative inside it.
struct Edges {
    std::array<int, 3> at_first;  ///< At the part's first pixel.
    std::array<Int2, 3> steps;
};

/// Pixel centres are whole pixels apart, so the functions' low bits never change and can be dropped. A value too large
/// to change sign within the bin can be capped. What is left fits 32 bits.
FORMULA Edges edges_from(const ScreenTriangle& triangle, Int2 first) {
    const Int2 centre = first * kSubpixels + kSubpixels / 2;
    Edges edges;
    for (std::size_t i = 0; i < 3; ++i) {
        const Int2 from = triangle.corners[i];
        const Int2 edge = triangle.corners[(i + 1) % 3] - from;
        const bool top_or_left = edge.y < 0 || (edge.y == 0 && edge.x > 0);
        const std::int64_t value = std::int64_t{edge.x} * (centre.y - from.y) -
                                   std::int64_t{edge.y} * (centre.x - from.x) - (top_or_left ? 0 : 1);
        const std::int64_t cap = 1 << 30;
        const std::int64_t whole = value >> kSubpixelBits;
        edges.at_first[i] = static_cast<int>(whole < -cap ? -cap : whole > cap ? cap : whole);
        edges.steps[i] = {-edge.y, edge.x};
    }
    return edges;
}

/// For each row, columns between which lie all the pixels that are inside. Long, slanting triangles fill little of
/// their bounds.
struct Spans {
    std::array<int, kBinSide> firsts;
    std::array<int, kBinSide> lasts;

    [[gnu::always_inline]] Spans(const Edges& edges, Int2 last) {
        constexpr float kSlack = 0.01f;
        std::array<float, 3> columns_per_unit;
        for (std::size_t i = 0; i < 3; ++i)
            columns_per_unit[i] = edges.steps[i].x == 0 ? -1e6f : -1 / to_real(edges.steps[i].x);
        for (int row = 0; row <= last.y; row += kLanes) {
            Real left = 0.0f;
            Real right = to_real(last.x);
            for (std::size_t i = 0; i < 3; ++i) {
                const Real crossing =
                    to_real((lane_index() + row) * edges.steps[i].y + edges.at_first[i]) * columns_per_unit[i];
                left = max(left, edges.steps[i].x >= 0 ? crossing + (1 - kSlack) : left);
                right = min(right, edges.steps[i].x < 0 ? crossing + kSlack : right);
            }
            const Int from = to_int(min(left, to_real(kBinSide)));
            const Int to = to_int(max(right + 1.0f, 0.0f)) - 1;
            store_lanes(&firsts[row], from & -kLanes);
            store_lanes(&lasts[row], select(from <= to, to, -1));
        }
    }
};

/// Calls `body(pixel, covered, depth)` for each row of lanes in which the triangle may cover a pixel of the bin. Rows
/// start at multiples of the lane count.
template <class Body>
FORMULA void scan(const ScreenTriangle& triangle, const Bin& bin, const Body& body) {
    const Int2 first(max(triangle.first.x, bin.origin.x) & -kLanes, max(triangle.first.y, bin.origin.y));
    const Int2 last =
        Int2(min(triangle.last.x, bin.origin.x + kBinSide - 1), min(triangle.last.y, bin.origin.y + kBinSide - 1)) -
        first;
    const Edges edges = edges_from(triangle, first);
    const Spans spans(edges, last);
    const auto vertex = [&](std::size_t i) { return ScreenVertex{triangle.corners[i], triangle.depths[i]}; };
    const DepthPlane plane = depth_plane(vertex(0), vertex(1), vertex(2));
    std::array<Int, 3> row_start;
    for (std::size_t i = 0; i < 3; ++i) row_start[i] = lane_index() * edges.steps[i].x + edges.at_first[i];
    for (int y = 0; y <= last.y; ++y) {
        for (int x = spans.firsts[y]; x <= spans.lasts[y]; x += kLanes) {
            const auto value = [&](std::size_t i) { return row_start[i] + edges.steps[i].x * x; };
            const Real depth = depth_at(plane, Ivec2(lane_index() + (first.x + x), first.y + y));
            body(first + Int2(x, y), (value(0) | value(1) | value(2)) >= 0 && depth > kFarthestDepth, depth);
        }
        for (std::size_t i = 0; i < 3; ++i) row_start[i] += edges.steps[i].y;
    }
}

END_FORMULAS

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

/// Calls `body(pixel, covered, depth)` for each row of lanes in which the triangle covers a pixel of the bin. Rows
/// start at multiples of the lane count.
template <class Body>
FORMULA void scan(const ScreenTriangle& triangle, const Bin& bin, const Body& body) {
    const Int2 first(max(triangle.first.x, bin.origin.x) & -kLanes, max(triangle.first.y, bin.origin.y));
    const Int2 last(min(triangle.last.x, bin.origin.x + kBinSide - 1),
                    min(triangle.last.y, bin.origin.y + kBinSide - 1));
    const Int2 centre = first * kSubpixels + kSubpixels / 2;

    // Pixel centres are whole pixels apart, so the edge functions' low bits never change and can be dropped. A value
    // too large to change sign within the bin can be capped. What is left fits 32 bits.
    std::array<Int, 3> row_start;
    std::array<Int2, 3> steps;
    for (std::size_t i = 0; i < 3; ++i) {
        const Int2 from = triangle.corners[i];
        const Int2 edge = triangle.corners[(i + 1) % 3] - from;
        const bool top_or_left = edge.y < 0 || (edge.y == 0 && edge.x > 0);
        const std::int64_t value = std::int64_t{edge.x} * (centre.y - from.y) -
                                   std::int64_t{edge.y} * (centre.x - from.x) - (top_or_left ? 0 : 1);
        const std::int64_t cap = 1 << 30;
        const std::int64_t whole = value >> kSubpixelBits;
        steps[i] = {-edge.y, edge.x};
        row_start[i] = static_cast<int>(whole < -cap ? -cap : whole > cap ? cap : whole) + lane_index() * steps[i].x;
    }

    const auto vertex = [&](std::size_t i) { return ScreenVertex{triangle.corners[i], triangle.depths[i]}; };
    const DepthPlane plane = depth_plane(vertex(0), vertex(1), vertex(2));
    for (int y = first.y; y <= last.y; ++y) {
        std::array<Int, 3> values = row_start;
        for (int x = first.x; x <= last.x; x += kLanes) {
            const Mask inside = (values[0] | values[1] | values[2]) >= 0;
            if (any(inside)) {
                const Real depth = depth_at(plane, Ivec2(lane_index() + x, y));
                body(Int2(x, y), inside && depth > kFarthestDepth, depth);
            }
            for (std::size_t i = 0; i < 3; ++i) values[i] += steps[i].x * kLanes;
        }
        for (std::size_t i = 0; i < 3; ++i) row_start[i] += steps[i].y;
    }
}

END_FORMULAS

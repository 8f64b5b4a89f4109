#include "reference/lib/fragments.h"

#include <algorithm>

BEGIN_FORMULAS

namespace {

/// A bin is taken this many rows at a time, which bounds the memory that deep pixels take.
constexpr uint kStripRows = 8;

using Strip = std::array<Fragments, std::size_t{kStripRows} * kBinSide>;

void add_fragments(ScreenTriangle triangle, const Bin& bin, const Tile& rows, const ReadRg32Uint& visibility,
                   Strip& strip) {
    const Int2 begin(rows.begin);
    triangle.first.y = max(triangle.first.y, begin.y);
    triangle.last.y = min(triangle.last.y, static_cast<int>(rows.end.y) - 1);
    if (triangle.first.y > triangle.last.y) return;
    scan(triangle, bin, [&](Int2 first, Mask covered, Real depth) {
        const Pixel pixel(static_cast<uint>(first.x), static_cast<uint>(first.y), visibility.width);
        const Mask seen = covered && as_uint(depth) >= load(visibility, pixel).y;
        for (uint bits = lane_bits(seen) & ((1u << pixel.count) - 1); bits != 0; bits &= bits - 1) {
            const int index = std::countr_zero(bits);
            strip[static_cast<uint>((first.y - begin.y) * kBinSide + first.x - begin.x + index)].push_back(
                Fragment{lane(as_uint(depth), index)} << 32 | triangle.id);
        }
    });
}

}  // namespace

void for_each_pixel_with_fragments(const Raster& raster, const Geometry& geometry, const ReadRg32Uint& visibility,
                                   const std::function<void(const Pixel&, std::span<const Fragments>)>& body) {
    const uint columns = (visibility.width - 1) / kBinSide + 1;
    const auto bin_at = [&](Uint2 pixel) { return pixel.y / kBinSide * columns + pixel.x / kBinSide; };
    const Uint2 size(visibility.width, visibility.height);
    std::vector<std::vector<ScreenTriangle>> binned(bin_at(size - 1u) + 1);
    for_each_bin(raster, geometry, [&](const Bin& bin) {
        for (const ScreenTriangle* triangle : bin.triangles) binned[bin_at(Uint2(bin.origin))].push_back(*triangle);
    });

    for_each_tile(size, {kBinSide, kStripRows}, [&](const Tile& rows) {
        const Bin bin{.origin = Int2(Uint2(rows.begin.x, rows.begin.y / kBinSide * kBinSide))};
        Strip strip;
        for (const ScreenTriangle& triangle : binned[bin_at(rows.begin)])
            add_fragments(triangle, bin, rows, visibility, strip);
        for (Fragments& fragments : strip) {
            if (fragments.size() < 2) continue;
            std::ranges::sort(fragments, std::greater());
            // Snapping can fold a clipped triangle's fan over itself, and its fragment counts once.
            fragments.erase(std::unique(fragments.begin(), fragments.end()), fragments.end());
        }
        rows.for_each_pixel([&](const Pixel& pixel) {
            body(pixel,
                 std::span(strip).subspan((pixel.row - rows.begin.y) * kBinSide + pixel.column - rows.begin.x, kLanes));
        });
    });
}

END_FORMULAS

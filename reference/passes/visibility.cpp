#include "common/layout/passes/visibility.h"

#include "reference/lib/nearest.h"

BEGIN_FORMULAS

void run(const Visibility& pass) {
    for_each_pixel(pass.visibility, [&](const Pixel& pixel) { store(pass.visibility, pixel, Uvec2(0u)); });
    for_each_bin(pass.raster, pass.geometry, [&](const Bin& bin) {
        Nearest nearest;
        draw_nearest(bin, pass.geometry, pass.materials, nearest);
        const Uint2 origin(bin.origin);
        Tile{origin, origin + Uint2(bin.size), bin.view->size.x}.for_each_pixel([&](const Pixel& pixel) {
            const uint at = (pixel.row - origin.y) * kBinSide + pixel.column - origin.x;
            const Uvec2 found(load_lanes(&nearest.ids[at]), Uint(load_lanes(&nearest.depths[at])));
            const Uvec2 old = load(pass.visibility, pixel);
            const Mask wins = found.y > old.y || (found.y == old.y && found.x > old.x);
            store(pass.visibility, pixel, Uvec2(select(wins, found.x, old.x), select(wins, found.y, old.y)));
        });
    });
}

END_FORMULAS

// The loops that the reference's passes are made of.
#pragma once

#include "common/support/parallel.h"
#include "reference/lib/buffers.h"
#include "reference/lib/trace.h"

BEGIN_FORMULAS

/// A rectangle of pixels that one task works on; `end` is exclusive.
struct Tile {
    Uint2 begin;
    Uint2 end;
    uint row_width;

    template <class Body>
    FORMULA void for_each_pixel(const Body& body) const {
        for (uint row = begin.y; row < end.y; ++row) {
            for (uint column = begin.x; column < end.x; column += kLanes) {
                TRACE_ITEM(Int2(Uint2(column, row)));
                body(Pixel(column, row, row_width));
            }
        }
    }
};

template <class Body>
void for_each_tile(Uint2 extent, Uint2 tile_size, const Body& body) {
    const uint columns = (extent.x + tile_size.x - 1) / tile_size.x;
    const uint rows = (extent.y + tile_size.y - 1) / tile_size.y;
    parallel_for(std::size_t{columns} * rows, [&](std::size_t index) {
        const Uint2 begin = Uint2(static_cast<uint>(index % columns), static_cast<uint>(index / columns)) * tile_size;
        body(Tile{begin, {min(begin.x + tile_size.x, extent.x), min(begin.y + tile_size.y, extent.y)}, extent.x});
    });
}

/// Calls `body(Pixel)` for every pixel of `extent`, in no particular order. One row serves as a list of items.
template <class Body>
void for_each_pixel(Uint2 extent, const Body& body) {
    for_each_tile(extent, {128, 16}, [&](const Tile& tile) { tile.for_each_pixel(body); });
}

template <class Body>
void for_each_pixel(const BufferRef& domain, const Body& body) {
    for_each_pixel(Uint2(domain.width, domain.height), body);
}

/// Calls `body(value, lanes)` once for each value that `values` holds in the `active` lanes. This is how lanes that a
/// shader would send down different branches take turns.
template <class Body>
FORMULA void for_each_distinct(Uint values, Mask active, const Body& body) {
    while (any(active)) {
        const uint value = lane(values, std::countr_zero(lane_bits(active)));
        const Mask lanes = active && values == value;
        body(value, lanes);
        active = active && !lanes;
    }
}

/// The largest value in the `active` lanes, or 0: how often a loop with a count for each lane has to run.
FORMULA uint largest_lane(Uint values, Mask active) {
    uint lanes[kLanes];
    store_lanes(lanes, select(active, values, 0u));
    uint result = 0;
    for (const uint value : lanes) result = max(result, value);
    return result;
}

END_FORMULAS

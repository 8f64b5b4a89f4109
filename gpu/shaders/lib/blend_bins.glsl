// Sorts the blend pass's triangles into cells, and finds a pixel's fragments in depth order, a batch at a time.
#pragma once

#include "common/layout/blend_bins.h"
#include "lib/raster_setup.glsl"

// A triangle after clipping, drawn as a fan.
struct BinnedPolygon {
    uint id;
    uint instance;
    uint count;
    uint unused;
    ScreenVertex corners[kMostClippedCorners];
    uvec4 bounds;  // The first pixel and the last.
};

layout(buffer_reference, scalar, buffer_reference_align = 16) buffer BinHeader {
    uint polygon_count;
    uint entry_count;
};
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer BinPolygons { BinnedPolygon items[]; };
// The polygon's bounds as two packed pixels, its place, and how many corners it has.
layout(buffer_reference, scalar, buffer_reference_align = 16) buffer BinEntries { uvec4 items[]; };
// Where the cell's entries start and end. Until they are allocated, the end is their count.
layout(buffer_reference, scalar, buffer_reference_align = 8) buffer BinCells { uvec2 items[]; };

uint64_t after_triangles(uint bytes_each) {
    return packUint2x32(dispatch.scratch) + uint64_t(kBinHeaderBytes) +
           uint64_t(pass.triangle_count) * uint64_t(bytes_each);
}

#define bin_header BinHeader(dispatch.scratch)
#define bin_polygons BinPolygons(after_triangles(0u)).items
#define bin_entries BinEntries(after_triangles(kBinnedPolygonBytes)).items
#define bin_cells BinCells(after_triangles(kBinnedPolygonBytes + kCellsPerTriangle * kBinEntryBytes)).items

uvec2 picture_size() { return uvec2(pass.color.width, pass.color.height); }
uint cell_count() { return cells_before(picture_size(), end_of_grids(picture_size())); }

// Counts the polygon in the cells that it touches, or with kBlendList enters it there.
void visit_cells(uvec4 bounds, uint place, uint corners) {
    uint bits = kFinestCellBits;
    while (any(greaterThan((bounds.zw >> bits) - (bounds.xy >> bits), uvec2(1u)))) ++bits;
    const uint first_cell = cells_before(picture_size(), bits);
    for (uint y = bounds.y >> bits; y <= bounds.w >> bits; ++y) {
        for (uint x = bounds.x >> bits; x <= bounds.z >> bits; ++x) {
            const uint slot = atomicAdd(bin_cells[first_cell + y * cells_along(pass.color.width, bits) + x].y, 1u);
            if (kStage == kBlendList) bin_entries[slot] = uvec4(bounds.xz | bounds.yw << 16, place, corners);
        }
    }
}

void bin_triangle(uint item, uint triangle) {
    if (item / kDrawMeshlets >= pass.raster.draws.width) return;
    const Draw draw = element(pass.raster.draws, item / kDrawMeshlets);
    if (item % kDrawMeshlets >= draw.meshlet_count) return;
    const Meshlet meshlet = element(pass.raster.meshlets, draw.first_meshlet + item % kDrawMeshlets);
    if (triangle >= meshlet.triangle_count) return;

    const uvec2 record = load(pass.raster.meshlet_triangles, meshlet.first_triangle + triangle);
    uint beyond_all = kOutsideView;
    uint beyond_any = 0u;
    for (uint i = 0u; i < 3u; ++i) {
        polygon[i] = clip_of(draw, meshlet, (record.x >> (8u * i)) & 0xffu);
        const uint code = outcode(element(pass.raster.views, draw.view), polygon[i]);
        beyond_all &= code;
        beyond_any |= code & kNeedsClipping;
    }
    if (beyond_all != 0u) return;
    const uint count = beyond_any != 0u ? clip_polygon(beyond_any) : 3u;

    uvec4 bounds = uvec4(picture_size(), 0u, 0u);
    for (uint i = 2u; i < count; ++i) {
        ScreenTriangle part;
        if (!set_up_triangle(draw, to_screen(polygon[0]), to_screen(polygon[i - 1u]), to_screen(polygon[i]), 0u, part))
            continue;
        bounds = uvec4(min(bounds.xy, uvec2(unpack_pixel(part.first))), max(bounds.zw, uvec2(unpack_pixel(part.last))));
    }
    if (bounds.x > bounds.z) return;

    const uint place = atomicAdd(bin_header.polygon_count, 1u);
    bin_polygons[place].id = element(pass.geometry.instances, draw.instance).first_triangle + record.y;
    bin_polygons[place].instance = draw.instance;
    bin_polygons[place].count = count;
    bin_polygons[place].bounds = bounds;
    for (uint i = 0u; i < count; ++i) bin_polygons[place].corners[i] = to_screen(polygon[i]);
    visit_cells(bounds, place, count);
}

// Every stage but the last.
void bin_triangles(uint group, uint thread) {
    const uint item = group * kBlendThreads + thread;
    if (kStage == kBlendClear && item == 0u) {
        bin_header.polygon_count = 0u;
        bin_header.entry_count = 0u;
    }
    if (kStage == kBlendClear && item < cell_count()) bin_cells[item] = uvec2(0u);
    if (kStage == kBlendSetUp) bin_triangle(group, thread);
    if (kStage == kBlendAllocate && item < cell_count() && bin_cells[item].y > 0u)
        bin_cells[item] = uvec2(atomicAdd(bin_header.entry_count, bin_cells[item].y));
    if (kStage == kBlendList && item < bin_header.polygon_count)
        visit_cells(bin_polygons[item].bounds, item, bin_polygons[item].count);
}

// A fragment is the bits of its reversed depth above its triangle's id, so the greatest is in front. 0 is none.
uint64_t fragment_of(uint place, uint corner, ivec2 pixel) {
    ScreenTriangle triangle;
    if (!set_up_triangle(Draw(bin_polygons[place].instance, 0u, 0u, 0u), bin_polygons[place].corners[0],
                         bin_polygons[place].corners[corner - 1u], bin_polygons[place].corners[corner],
                         bin_polygons[place].id, triangle))
        return 0ul;
    const int sides = edge_function(triangle.plane.anchor, triangle.b, pixel).z |
                      edge_function(triangle.b, triangle.c, pixel).z |
                      edge_function(triangle.c, triangle.plane.anchor, pixel).z;
    const float depth = depth_at(triangle.plane, pixel);
    return sides >= 0 && depth > kFarthestDepth ? packUint2x32(uvec2(triangle.id, as_uint(depth))) : 0ul;
}

const uint kBatchFragments = 16u;

// A column for each thread. It is shared memory only to keep the fragments out of the registers that lighting needs.
shared uint64_t batch[kBatchFragments][kBlendThreads];

// Fills the thread's batch with the greatest of the pixel's fragments that lie strictly between the two, then zeros.
void find_fragments(ivec2 pixel, uint64_t farther, uint64_t nearer, uint thread) {
    uint64_t found[kBatchFragments];
    [[unroll]] for (uint i = 0u; i < kBatchFragments; ++i) found[i] = 0ul;
    const uint end_bits = end_of_grids(picture_size());
    uint first_cell = 0u;
    for (uint bits = kFinestCellBits; bits < end_bits; ++bits) {
        const uint columns = cells_along(pass.color.width, bits);
        uvec2 range = bin_cells[first_cell + (uint(pixel.y) >> bits) * columns + (uint(pixel.x) >> bits)];
        first_cell += columns * cells_along(pass.color.height, bits);
        // One loop for the entries and their fans, since lavapipe rations iterations.
        for (uint corner = 2u; range.x < range.y;) {
            const uvec4 entry = bin_entries[range.x];
            const bool within =
                all(greaterThanEqual(pixel, unpack_pixel(entry.x))) && all(lessThanEqual(pixel, unpack_pixel(entry.y)));
            uint64_t fragment = within ? fragment_of(entry.z, corner, pixel) : 0ul;
            if (fragment > farther && fragment < nearer) {
                [[unroll]] for (uint i = 0u; i < kBatchFragments; ++i) {
                    const uint64_t held = found[i];
                    found[i] = max(held, fragment);
                    // Snapping can fold a fan over itself, and its fragment counts once.
                    fragment = held == fragment ? 0ul : min(held, fragment);
                }
            }
            corner = within && corner + 1u < entry.w ? corner + 1u : 2u;
            range.x += corner == 2u ? 1u : 0u;
        }
    }
    [[unroll]] for (uint i = 0u; i < kBatchFragments; ++i) batch[i][thread] = found[i];
}

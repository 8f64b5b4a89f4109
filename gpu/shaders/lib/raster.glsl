// The rasteriser, for a GROUP_PASS of kRasterThreads with members `raster`, `geometry` and `materials`. The pass
// defines target_texels(), may_win() and draw_fragment(), and calls rasterise(). gpu/raster.h records its stages.
#pragma once

#include "lib/raster_queues.glsl"
#include "lib/raster_scan.glsl"

// By the pixels in its bounds, a triangle is drawn by the thread that set it up, in small tiles, or in wide ones.
const int kMostOwnPixels = 48;
const int kMostSmallTilePixels = 512;

shared ivec4 meshlet_corners[kMeshletVertices];  // Position, the bits of depth, outcode.

void cull_meshlet(uint item) {
    bool seen = item / kDrawMeshlets < pass.raster.draws.width;
    if (seen) {
        const Draw draw = element(pass.raster.draws, item / kDrawMeshlets);
        const Instance instance = element(pass.geometry.instances, draw.instance);
        const uint index = min(item % kDrawMeshlets, draw.meshlet_count - 1u);
        const Meshlet meshlet = element(pass.raster.meshlets, draw.first_meshlet + index);
        const RasterView view = element(pass.raster.views, draw.view);
        seen = index == item % kDrawMeshlets &&
               ((instance.flags & kInstanceDeformed) != 0u ||
                may_be_seen(view, instance.world_from_object, meshlet.centre, meshlet.radius));
    }
    const uint slot = claim(kRasterMeshlets, seen ? 1u : 0u, pass.raster.draws.width * kDrawMeshlets, 1u);
    if (seen) meshlet_queue[slot] = item;
}

// The stage that draws a triangle; 0 for the thread that set it up.
uint stage_for(const ScreenTriangle triangle) {
    const ivec2 size = unpack_pixel(triangle.last - triangle.first) + 1;
    if ((triangle.instance & kMaskedBit) != 0u) return kRasterMaskedTiles;
    if (size.x * size.y <= kMostOwnPixels) return 0u;
    return size.x * size.y <= kMostSmallTilePixels || size.x <= 8 ? kRasterSmallTiles : kRasterWideTiles;
}

ivec2 column_top(uint corner, uint thread, uint stage) {
    return unpack_pixel(corner) + ivec2(thread % uint(tile_size(stage).x), 0);
}

// The whole group draws one triangle.
void draw_together(const ScreenTriangle triangle, uint thread) {
    const Tiling tiling = tiling_of(triangle, kRasterMaskedTiles);
    const uint per_group = tiles_per_group(kRasterMaskedTiles);
    for (uint tile = thread * per_group / kRasterThreads; tile < tiling.count; tile += per_group) {
        const ivec2 top = column_top(tile_corner(tiling, tile, kRasterMaskedTiles), thread, kRasterMaskedTiles);
        uint untested = scan_column(triangle, top, tile_size(kRasterMaskedTiles).y, true);
        for (; untested != 0u; untested &= untested - 1u)
            draw_if_solid(triangle, load_cut_out(triangle), top + ivec2(0, findLSB(untested)));
    }
}

void draw_or_queue(const ScreenTriangle triangle, bool drawn, uint meshlet_slot) {
    const uint stage = drawn ? stage_for(triangle) : 0u;
    if (subgroupAny(stage != 0u) && !queue_triangle(triangle, stage)) {
        atomicOr(meshlet_queue[meshlet_slot], kLeftoverBit);
        atomicMax(header_of(kRasterLeftovers).groups.y, meshlet_slot / kQueueRowGroups + 1u);
    }
    if (drawn && stage == 0u) scan_bounds(triangle);
}

ScreenVertex screen_vertex(ivec4 corner) { return ScreenVertex(corner.xy, as_real(uint(corner.z))); }

// `record` is an entry of meshlet_triangles. Lanes without one come along to help with the queues.
void draw_triangle(const Draw draw, const Meshlet meshlet, uvec2 record, bool exists, uint group, uint thread) {
    const ivec4 corner_a = meshlet_corners[record.x & 0xffu];
    const ivec4 corner_b = meshlet_corners[(record.x >> 8) & 0xffu];
    const ivec4 corner_c = meshlet_corners[record.x >> 16];
    const bool within = exists && (uint(corner_a.w & corner_b.w & corner_c.w) & kOutsideView) == 0u;
    const uint id = element(pass.geometry.instances, draw.instance).first_triangle + record.y;
    const uint planes = within ? uint(corner_a.w | corner_b.w | corner_c.w) & kNeedsClipping : 0u;

    ScreenVertex a = screen_vertex(corner_a);
    ScreenVertex b = screen_vertex(corner_b);
    ScreenVertex c = screen_vertex(corner_c);
    uint count = within ? 3u : 0u;
    if (planes != 0u) {
        for (uint i = 0u; i < 3u; ++i) polygon[i] = clip_of(draw, meshlet, (record.x >> (8u * i)) & 0xffu);
        count = clip_polygon(planes);
    }
    for (uint i = 2u; subgroupAny(i < count); ++i) {
        if (planes != 0u && i < count) {
            a = to_screen(polygon[0]);
            b = to_screen(polygon[i - 1u]);
            c = to_screen(polygon[i]);
        }
        ScreenTriangle triangle;
        const bool drawn = i < count && set_up_triangle(draw, a, b, c, id, triangle);
        if (kStage == kRasterMeshlets) draw_or_queue(triangle, drawn, group);
        if (kStage == kRasterLeftovers && drawn) draw_together(triangle, thread);
    }
}

void draw_meshlet(uint group, uint thread) {
    if (group >= header_of(kRasterMeshlets).count) return;
    const uint item = meshlet_queue[group] & ~kLeftoverBit;
    if (kStage == kRasterLeftovers && item == meshlet_queue[group]) return;
    const Draw draw = element(pass.raster.draws, item / kDrawMeshlets);
    const Meshlet meshlet = element(pass.raster.meshlets, draw.first_meshlet + item % kDrawMeshlets);
    const uvec2 record =
        load(pass.raster.meshlet_triangles, meshlet.first_triangle + min(thread, meshlet.triangle_count - 1u));
    if (thread < meshlet.vertex_count) {
        const vec4 clip = clip_of(draw, meshlet, thread);
        const ScreenVertex vertex = to_screen(clip);
        meshlet_corners[thread] =
            ivec4(vertex.position, as_uint(vertex.depth), outcode(element(pass.raster.views, draw.view), clip));
    }
    barrier();
    if (kStage == kRasterMeshlets) draw_triangle(draw, meshlet, record, thread < meshlet.triangle_count, group, thread);
    for (uint i = 0u; kStage == kRasterLeftovers && i < meshlet.triangle_count; ++i) {
        draw_triangle(draw, meshlet, load(pass.raster.meshlet_triangles, meshlet.first_triangle + i), true, group,
                      thread);
    }
}

uint tile_slot(uint group, uint thread) { return group * tiles_per_group(kStage) + thread / uint(tile_size(kStage).x); }

uint draw_tile(uint group, uint thread) {
    if (tile_slot(group, thread) >= header_of(kStage).count) return 0u;
    const uvec2 tile = tile_queue(kStage)[tile_slot(group, thread)];
    return scan_column(queued_triangle(tile.x), column_top(tile.y, thread, kStage), tile_size(kStage).y,
                       kStage == kRasterMaskedTiles);
}

shared uint untested_count;
shared uint untested_fragments[kRasterThreads * kSmallTileSide];  // A thread, and from bit 8 a row of its column.

// Most masked triangles cover little of their tiles, so the group deals out the alpha tests evenly.
void draw_masked_tiles(uint group, uint thread) {
    if (thread == 0u) untested_count = 0u;
    barrier();
    uint rows = draw_tile(group, thread);
    for (uint at = atomicAdd(untested_count, count_bits(rows)); rows != 0u; rows &= rows - 1u)
        untested_fragments[at++] = thread | uint(findLSB(rows)) << 8;
    barrier();
    const uint each = (untested_count + kRasterThreads - 1u) / kRasterThreads;
    uint loaded = ~0u;
    CutOut cut_out;
    for (uint at = thread * each; at < min(thread * each + each, untested_count); ++at) {
        const uint owner = untested_fragments[at] & 0xffu;
        const uvec2 tile = tile_queue(kStage)[tile_slot(group, owner)];
        const ScreenTriangle triangle = queued_triangle(tile.x);
        if (tile.x != loaded) cut_out = load_cut_out(triangle);
        loaded = tile.x;
        draw_if_solid(triangle, cut_out, column_top(tile.y, owner, kStage) + ivec2(0, untested_fragments[at] >> 8));
    }
}

void rasterise(uint group, uint thread) {
    if (kStage == kRasterReset && group == 0u && thread <= kRasterLeftovers) reset_queue(thread);
    if (kStage == kRasterCull) cull_meshlet(group * kRasterThreads + thread);
    if (kStage == kRasterMeshlets || kStage == kRasterLeftovers) draw_meshlet(group, thread);
    if (kStage == kRasterWideTiles || kStage == kRasterSmallTiles) draw_tile(group, thread);
    if (kStage == kRasterMaskedTiles && (kFeatures & kRasterMasked) != 0u) draw_masked_tiles(group, thread);
}

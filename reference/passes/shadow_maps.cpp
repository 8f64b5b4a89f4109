#include "common/layout/passes/shadow_maps.h"

#include "reference/lib/nearest.h"

BEGIN_FORMULAS

namespace {

const UpdateR32f& maps_holding(const ShadowMaps& pass, uint texel) {
    return texel >= kFirstLocalTexel ? pass.local_maps : pass.sun_maps;
}

/// Null unless all `count` texels are in the buffer.
int* run_of(const UpdateR32f& buffer, std::size_t first, std::size_t count) {
    return first + count <= buffer.count() ? reinterpret_cast<int*>(buffer.data() + first) : nullptr;
}

int* rectangle_of(const ShadowMaps& pass, uint first_texel, Uint2 size, uint pitch) {
    return run_of(maps_holding(pass, first_texel), first_texel & ~kFirstLocalTexel,
                  std::size_t{size.y - 1} * pitch + size.x);
}

void do_chore(const ShadowMaps& pass, const ShadowChore& chore) {
    const Uint2 size(chore.size & 0xffff, chore.size >> 16);
    const uint pitch = maps_holding(pass, chore.first_texel).width;
    int* const texels = rectangle_of(pass, chore.first_texel, size, pitch);
    int* const saved = run_of(pass.saved, chore.first_saved, std::size_t{size.x} * size.y);
    if (texels == nullptr || (saved == nullptr && chore.kind != kChoreClear)) return;
    for (std::size_t row = 0; row < size.y; ++row) {
        const std::size_t bytes = size.x * sizeof(int);
        if (chore.kind == kChoreClear) std::memset(texels + row * pitch, 0, bytes);
        if (chore.kind == kChoreRestore) std::memcpy(texels + row * pitch, saved + row * size.x, bytes);
        if (chore.kind == kChoreSave) std::memcpy(saved + row * size.x, texels + row * pitch, bytes);
    }
}

/// Depths are positive floats, whose bits order as they do.
void draw_bin(const ShadowMaps& pass, const Bin& bin) {
    const RasterView& view = *bin.view;
    const Uint2 origin(bin.origin);
    const Uint2 size(bin.size);
    int* const texels = rectangle_of(pass, view.first_texel + origin.y * view.pitch + origin.x, size, view.pitch);
    if (texels == nullptr) return;
    const auto copy_rows = [&](int* to, std::size_t to_pitch, const int* from, std::size_t from_pitch) {
        for (std::size_t row = 0; row < size.y; ++row) {
            // A constant length compiles to a few vector moves.
            if (size.x == kBinSide) {
                std::memcpy(to + row * to_pitch, from + row * from_pitch, kBinSide * sizeof(int));
            } else {
                std::memcpy(to + row * to_pitch, from + row * from_pitch, size.x * sizeof(int));
            }
        }
    };

    // No id is wanted, so whatever the last bin left in them will do.
    thread_local Nearest kept;
    Nearest& nearest = kept;
    copy_rows(nearest.depths.data(), kBinSide, texels, view.pitch);
    std::vector<const ScreenTriangle*> masked;
    for (const ScreenTriangle* triangle : bin.triangles) {
        if (triangle->masked) {
            masked.push_back(triangle);
            continue;
        }
        scan(
            *triangle, bin, [&](Int2 pixel, Mask covered, Real depth) __attribute__((always_inline)) {
                int* const at = nearest.depths.data() + (pixel.y - bin.origin.y) * kBinSide + pixel.x - bin.origin.x;
                store_lanes(at, max(load_lanes(at), select(covered, Int(as_uint(depth)), 0)));
            });
    }
    if (!masked.empty()) draw_nearest({bin.view, bin.origin, bin.size, masked}, pass.geometry, pass.materials, nearest);
    copy_rows(texels, view.pitch, nearest.depths.data(), kBinSide);
}

}  // namespace

void run(const ShadowMaps& pass) {
    parallel_for(pass.chores.width, [&](std::size_t i) { do_chore(pass, element(pass.chores, static_cast<uint>(i))); });
    for_each_bin(pass.raster, pass.geometry, [&](const Bin& bin) { draw_bin(pass, bin); });
}

END_FORMULAS

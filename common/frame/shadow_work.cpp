#include "common/frame/shadow_work.h"

namespace twinlight {
namespace {

/// One group of a device's threads does a chore, so a large clear is cut into bands of about this many texels.
constexpr uint kClearBandTexels = 16384;
/// Clearing whole cache lines spares reading them.
constexpr uint kClearAlignment = 32;

}  // namespace

TexelRect ShadowWork::clear(const RasterView& view, const TexelRect& texels) {
    if (texels.empty()) return {};
    const uint left = texels.low.x / kClearAlignment * kClearAlignment;
    const uint right = std::min((texels.high.x + kClearAlignment - 1) / kClearAlignment * kClearAlignment, view.size.x);
    const uint rows = kClearBandTexels / (right - left);
    for (uint top = texels.low.y; top < texels.high.y; top += rows)
        add_chore(kChoreClear, view, {{left, top}, {right, std::min(top + rows, texels.high.y)}}, 0);
    return {{left, texels.low.y}, {right, texels.high.y}};
}

void ShadowWork::draw(const RasterView& view, std::span<const CasterInMap> casters, const TexelRect& within) {
    for (const CasterInMap& caster : casters) {
        if (!caster.texels.overlaps(within)) continue;
        if (views_.empty() || views_.back().first_texel != view.first_texel) {
            views_.push_back(view);
            view_texels_ += view.size.x * view.size.y;
            touch(view);
        }
        list_.add(frame_, world_, caster.object, static_cast<uint>(views_.size() - 1));
    }
}

void ShadowWork::add_chore(uint kind, const RasterView& view, const TexelRect& texels, uint first_saved) {
    const Uint2 size = texels.high - texels.low;
    chores_.push_back(
        {kind, view.first_texel + texels.low.y * view.pitch + texels.low.x, size.x | size.y << 16, first_saved});
    texels_[kind] += std::uint64_t{size.x} * size.y;
    touch(view);
}

void ShadowWork::touch(const RasterView& view) {
    (view.first_texel >= kFirstLocalTexel ? touches_local_ : touches_sun_) = true;
}

void ShadowWork::finish(const std::string& name, const ShadowBuffers& buffers) {
    PlanBuilder& builder = frame_.builder;
    builder.count("shadow_triangles_drawn", list_.triangles());
    builder.count("shadow_texels_cleared", texels_[kChoreClear]);
    builder.count("shadow_texels_restored", texels_[kChoreRestore]);
    builder.count("shadow_texels_saved", texels_[kChoreSave]);
    if (chores_.empty() && views_.empty()) return;
    const auto if_used = [](bool used, const Buffer<R32f>& buffer) { return used ? buffer : Buffer<R32f>(); };
    builder.add(ShadowMaps{.raster = make_raster(frame_, world_, name, std::move(views_), list_.upload(frame_, name)),
                           .geometry = world_.instances.geometry,
                           .materials = world_.materials.buffers,
                           .chores = frame_.table<ShadowChore>(name + ".chores", std::move(chores_)),
                           .sun_maps = if_used(touches_sun_, buffers.sun_maps),
                           .local_maps = if_used(touches_local_, buffers.local_maps),
                           .saved = if_used(texels_[kChoreRestore] + texels_[kChoreSave] > 0, buffers.saved),
                           .view_texels = view_texels_,
                           .features = list_.features()});
}

}  // namespace twinlight

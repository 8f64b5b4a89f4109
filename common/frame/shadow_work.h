// Collects the chores and draws of one run of the shadow_maps pass.
#pragma once

#include "common/frame/casters.h"
#include "common/layout/passes/shadow_maps.h"

namespace twinlight {

/// A caster that may touch a map.
struct CasterInMap {
    uint object = 0;
    TexelRect texels;
};

struct ShadowBuffers {
    Buffer<R32f> sun_maps;
    Buffer<R32f> local_maps;
    Buffer<R32f> saved;
};

class ShadowWork {
public:
    ShadowWork(const Frame& frame, const World& world) : frame_(frame), world_(world) {}

    /// Returns what it clears, which is a little more.
    TexelRect clear(const RasterView& view, const TexelRect& texels);
    /// `first_saved` matters to kChoreRestore and kChoreSave.
    void add_chore(uint kind, const RasterView& view, const TexelRect& texels, uint first_saved);
    /// Draws the casters that may touch `within`, each of them whole.
    void draw(const RasterView& view, std::span<const CasterInMap> casters, const TexelRect& within);

    /// Adds the pass, with tables named after `name`, unless there is nothing to do.
    void finish(const std::string& name, const ShadowBuffers& buffers);

private:
    void touch(const RasterView& view);

    const Frame& frame_;
    const World& world_;
    std::vector<ShadowChore> chores_;
    std::vector<RasterView> views_;
    DrawList list_;
    std::array<std::uint64_t, 3> texels_{};  // By the kind of chore.
    uint view_texels_ = 0;
    bool touches_sun_ = false;
    bool touches_local_ = false;
};

}  // namespace twinlight

#include "common/frame/shadow_cache.h"

#include <algorithm>
#include <numeric>
#include <utility>

#include "common/support/hash.h"

namespace twinlight {
namespace {

TexelRect tiles_under(const TexelRect& texels) {
    return {
        {texels.low.x / kSavedTileSide, texels.low.y / kSavedTileSide},
        {(texels.high.x + kSavedTileSide - 1) / kSavedTileSide, (texels.high.y + kSavedTileSide - 1) / kSavedTileSide}};
}

TexelRect texels_of(uint tile, const RasterView& view) {
    const Uint2 low = Uint2(tile & 0xffff, tile >> 16) * kSavedTileSide;
    return {low, {std::min(low.x + kSavedTileSide, view.size.x), std::min(low.y + kSavedTileSide, view.size.y)}};
}

}  // namespace

Candidates::Candidates(const CasterSet& all, const Double3& position, double range)
    : all_(all), position_(position), range_(range), moving_(in_range(all.moving)) {}

std::span<const Caster> Candidates::stationary() {
    if (!range_) return all_.stationary;
    if (!stationary_) stationary_ = in_range(all_.stationary);
    return *stationary_;
}

std::vector<Caster> Candidates::in_range(std::span<const Caster> casters) const {
    std::vector<Caster> near;
    std::ranges::copy_if(casters, std::back_inserter(near),
                         [&](const Caster& caster) { return caster.reaches(position_, range()); });
    return near;
}

bool TilePool::begin_frame(std::size_t more, std::size_t total) {
    free_.insert(free_.end(), returned_.begin(), returned_.end());
    returned_.clear();
    if (more <= free_.size()) return true;
    capacity_ = static_cast<uint>(std::max(total, std::size_t{capacity_}) * 3);
    free_.resize(capacity_);
    std::iota(free_.rbegin(), free_.rend(), 0u);
    return false;
}

uint TilePool::take() {
    const uint place = free_.back();
    free_.pop_back();
    return place;
}

void CachedMap::Contents::find(std::span<const Caster> candidates, const RasterView& view) {
    casters.clear();
    texels = {};
    key = 0;
    for (const Caster& caster : candidates) {
        const TexelRect footprint = caster.footprint(view);
        if (footprint.empty()) continue;
        casters.push_back({caster.object, footprint});
        texels.add(footprint);
        // The order of drawing changes no depth, so it need not change the key.
        key += caster.key;
    }
}

void CachedMap::survey(const RasterView& view, const Double3& origin, Candidates& candidates, Reuse reuse,
                       bool refresh) {
    view_ = view;
    const std::uint64_t projection = hash_values(0, view, origin, candidates.range());
    const bool same_projection = std::exchange(projection_key_, projection) == projection;
    const std::uint64_t stationary_key = stationary_.key;
    const std::uint64_t moving_key = moving_.key;
    if (std::exchange(casters_serial_, candidates.serial()) != candidates.serial() || !same_projection)
        stationary_.find(candidates.stationary(), view);
    moving_.find(candidates.moving(), view);

    const bool repeats =
        reusable_ && reuse != Reuse::kNever && !refresh && same_projection && stationary_.key == stationary_key;
    reusable_ = reuse != Reuse::kNever;
    const bool held_still = step_ == Step::kKeep || step_ == Step::kPatch;
    if (repeats && moving_.key == moving_key) {
        step_ = Step::kKeep;
    } else if (reuse != Reuse::kStationary) {
        step_ = Step::kRedraw;
    } else {
        step_ = repeats ? Step::kPatch : held_still && !moving_.casters.empty() ? Step::kRenew : Step::kRedraw;
    }
    wanted_.clear();
    if (step_ == Step::kPatch || step_ == Step::kRenew) list_wanted_tiles();
}

void CachedMap::list_wanted_tiles() {
    const auto [low, high] = tiles_under(moving_.texels);
    const uint columns = high.x - low.x;
    std::vector<char> covered(std::size_t{columns} * (high.y - low.y));
    for (const CasterInMap& caster : moving_.casters) {
        const TexelRect tiles = tiles_under(caster.texels);
        for (uint row = tiles.low.y; row < tiles.high.y; ++row)
            std::fill_n(&covered[(row - low.y) * columns + tiles.low.x - low.x], tiles.high.x - tiles.low.x, 1);
    }
    for (uint row = low.y; row < high.y; ++row) {
        for (uint column = low.x; column < high.x; ++column) {
            if (covered[(row - low.y) * columns + column - low.x] != 0) wanted_.push_back(column | row << 16);
        }
    }
}

std::size_t CachedMap::tiles_lacking() const {
    if (step_ == Step::kRenew) return wanted_.size();
    const auto is_wanted = [&](const SavedTile& saved) { return std::ranges::binary_search(wanted_, saved.tile); };
    return wanted_.size() - static_cast<std::size_t>(std::ranges::count_if(tiles_, is_wanted));
}

void CachedMap::forget_tiles() {
    tiles_.clear();
    saved_ = false;
}

void CachedMap::give_back_tiles(TilePool& pool) {
    for (const SavedTile& saved : tiles_) pool.give_back(saved.place);
    forget_tiles();
}

void CachedMap::update(TilePool& pool, ShadowWork& cleaning, ShadowWork& drawing) {
    if (step_ == Step::kKeep) return;
    if (step_ == Step::kPatch) {
        patch(pool, cleaning, drawing);
    } else {
        give_back_tiles(pool);
        ShadowWork& work = step_ == Step::kRenew ? cleaning : drawing;
        work.clear(view_, drawn_);
        work.draw(view_, stationary_.casters, stationary_.texels);
        spoiled_ = {};
        if (step_ == Step::kRenew) patch(pool, cleaning, drawing);
    }
    drawing.draw(view_, moving_.casters, moving_.texels);
    drawn_ = stationary_.texels;
    drawn_.add(moving_.texels);
    spoiled_ = moving_.texels;
}

void CachedMap::patch(TilePool& pool, ShadowWork& cleaning, ShadowWork& drawing) {
    if (!saved_ && !spoiled_.empty()) {
        // A stationary caster that is drawn a second time outside the cleared texels changes nothing there.
        cleaning.draw(view_, stationary_.casters, cleaning.clear(view_, spoiled_));
    }
    const auto chore = [&](uint kind, const SavedTile& saved) {
        drawing.add_chore(kind, view_, texels_of(saved.tile, view_), saved.place * kSavedTileTexels);
    };
    // A tile that stays covered keeps its place, so only those that are newly covered are saved.
    const std::vector<SavedTile> before = std::exchange(tiles_, {});
    for (const SavedTile& saved : before) {
        chore(kChoreRestore, saved);
        if (!std::ranges::binary_search(wanted_, saved.tile)) pool.give_back(saved.place);
    }
    auto old = before.begin();
    for (const uint tile : wanted_) {
        while (old != before.end() && old->tile < tile) ++old;
        const bool kept = old != before.end() && old->tile == tile;
        tiles_.push_back(kept ? *old : SavedTile{tile, pool.take()});
        if (!kept) chore(kChoreSave, tiles_.back());
    }
    saved_ = true;
}

}  // namespace twinlight

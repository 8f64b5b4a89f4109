// Remembers what one shadow map holds, and works out the least that brings it up to date. Whatever it decides, the map
// ends up with the bits of one that was cleared and drawn afresh.
#pragma once

#include "common/frame/shadow_work.h"

namespace twinlight {

/// Clean depth under moving casters is saved in squares of this side.
constexpr uint kSavedTileSide = 32;
constexpr uint kSavedTileTexels = kSavedTileSide * kSavedTileSide;

enum class Reuse {
    kNever,
    kWhole,       ///< While nothing that the map shows has changed.
    kStationary,  ///< Also while only moving casters have.
};

/// The casters that may matter to a light's maps. The stationary ones are seldom needed, so they are found on demand.
class Candidates {
public:
    /// For the sun.
    explicit Candidates(const CasterSet& all) : all_(all) {}
    /// For a light that reaches `range` from `position`.
    Candidates(const CasterSet& all, const Double3& position, double range);

    std::span<const Caster> stationary();
    std::span<const Caster> moving() const { return range_ ? moving_ : all_.moving; }
    std::uint64_t serial() const { return all_.serial; }
    double range() const { return range_.value_or(0); }

private:
    std::vector<Caster> in_range(std::span<const Caster> casters) const;

    const CasterSet& all_;
    Double3 position_;
    std::optional<double> range_;
    std::optional<std::vector<Caster>> stationary_;
    std::vector<Caster> moving_;
};

/// Places in the buffer of saved tiles. One that is given back is not handed out in the same frame, in which a chore
/// may still be reading it.
class TilePool {
public:
    uint capacity() const { return capacity_; }
    /// Makes sure that `more` can be taken. Returns false if the pool had to grow, which loses every saved tile; then
    /// `total` can.
    bool begin_frame(std::size_t more, std::size_t total);
    uint take();
    void give_back(uint place) { returned_.push_back(place); }

private:
    uint capacity_ = 0;
    std::vector<uint> free_;
    std::vector<uint> returned_;
};

/// A frame calls survey() on every map in use, makes room in the pool, and then calls update() on each.
class CachedMap {
public:
    void survey(const RasterView& view, const Double3& origin, Candidates& candidates, Reuse reuse, bool refresh);

    bool is_up_to_date() const { return step_ == Step::kKeep; }
    bool reuses_depth() const {
        return step_ == Step::kKeep || (step_ == Step::kPatch && (saved_ || spoiled_.empty()));
    }
    /// How many tiles it is about to cover with moving casters, and how many of those it has not saved.
    std::size_t tiles_wanted() const { return wanted_.size(); }
    std::size_t tiles_lacking() const;
    /// For when the pool has lost its contents.
    void forget_tiles();

    /// `cleaning` runs before `drawing`, and has work only when clean depth is about to be saved for the first time.
    void update(TilePool& pool, ShadowWork& cleaning, ShadowWork& drawing);
    void give_back_tiles(TilePool& pool);

private:
    /// kRenew redraws a map that had been holding still, and saves clean depth at once, since it will likely do so
    /// again.
    enum class Step { kKeep, kPatch, kRenew, kRedraw };

    struct Contents {
        std::vector<CasterInMap> casters;
        TexelRect texels;
        std::uint64_t key = 0;

        void find(std::span<const Caster> candidates, const RasterView& view);
    };

    struct SavedTile {
        uint tile;  // Its column | its row << 16.
        uint place;
    };

    void list_wanted_tiles();
    void patch(TilePool& pool, ShadowWork& cleaning, ShadowWork& drawing);

    RasterView view_{};
    std::uint64_t projection_key_ = 0;
    std::uint64_t casters_serial_ = 0;
    Contents stationary_;
    Contents moving_;
    Step step_ = Step::kRedraw;
    std::vector<uint> wanted_;

    // What the map holds, until update() changes it.
    bool reusable_ = false;
    TexelRect drawn_;     // Outside it the map is clear.
    TexelRect spoiled_;   // Outside it no moving caster was drawn.
    bool saved_ = false;  // `tiles_` has the clean depth of every texel that a moving caster was drawn over.
    std::vector<SavedTile> tiles_;
};

}  // namespace twinlight

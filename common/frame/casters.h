// The objects that cast shadows, with a key for all that decides a caster's depths, and their footprints in a map.
#pragma once

#include "common/frame/drawing.h"

namespace twinlight {

/// From this many stationary indices on, stationary depth is worth keeping.
constexpr std::uint64_t kLeastCachedIndices = 49152;

/// The texels from `low` up to, and without, `high`.
struct TexelRect {
    Uint2 low;
    Uint2 high;

    bool empty() const { return low.x >= high.x || low.y >= high.y; }
    bool overlaps(const TexelRect& other) const;
    void add(const TexelRect& other);
};

struct Caster {
    uint object = 0;
    std::uint64_t key = 0;
    Double3 centre;  ///< Of a box around it, relative to the frame's origin.
    Double3 half_size;

    bool reaches(const Double3& point, double range) const;
    /// Holds every texel that drawing it into the view could change.
    TexelRect footprint(const RasterView& view) const;
};

class CasterSet {
public:
    void update(const Frame& frame, const World& world);

    std::vector<Caster> stationary;
    std::vector<Caster> moving;
    std::uint64_t serial = 0;  ///< Rises whenever `stationary` may have changed.
    bool worth_caching = false;

private:
    /// What an object that counts as stationary was last seen to be.
    struct Sighting {
        std::uint64_t mesh = 0;
        std::uint64_t key = 0;
        std::uint64_t settles_at = 0;  // The update from which it is cached again.
    };

    void key_materials(const Frame& frame);
    void sort_stationary(const Frame& frame, const World& world);
    void add(const Frame& frame, const World& world, uint object, std::vector<Caster>& list) const;

    std::uint64_t updates_ = 0;
    std::uint64_t table_serial_ = 0;
    uint max_texture_size_ = 0;
    std::vector<std::uint64_t> material_keys_;  // 0 for one that casts nothing.
    std::map<std::shared_ptr<const Image>, std::uint64_t> image_serials_;
    std::uint64_t images_seen_ = 0;
    std::vector<Sighting> sightings_;
    std::vector<uint> unsettled_;
};

}  // namespace twinlight

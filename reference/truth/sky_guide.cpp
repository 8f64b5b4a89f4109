#include "reference/truth/sky_guide.h"

#include <numeric>

#include "common/support/parallel.h"

namespace twinlight::truth {
namespace {

constexpr double kPathsForEachWalk = 400;
constexpr double kFewestWalks = 128;
constexpr double kMostWalks = 65536;
constexpr uint kMostWalkBounces = 2;
constexpr std::size_t kMostSpotsInRegion = 48;
/// Each tile is tried this often, and the bright ones share out as many again as the second number.
constexpr float kRaysForEachTile = 4;
constexpr float kRaysByPower = 128;
/// An opening that the few rays of a tile missed is likely to be next to one that others found.
constexpr float kNeighbourShare = 0.1f;
/// This share of the samples ignores what was learnt, in case it is wrong.
constexpr float kWaryShare = 0.15f;

std::size_t facing_of(const Float3& normal) {
    const Float3 size = abs(normal);
    const int axis = size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
    return 2 * axis + (normal[axis] < 0 ? 1 : 0);
}

}  // namespace

void SkyGuide::learn(double paths, uint bounces, const std::function<std::optional<Point>(uint)>& start) {
    const double walks = std::min(paths / kPathsForEachWalk, kMostWalks);
    if (sky_.is_black() || walks < kFewestWalks) return;
    std::array<std::vector<Spot>, 6> spots;
    for (uint walk = 0; walk < walks; ++walk) {
        const Sampler sampler(1, walk);
        std::optional<Point> point = start(walk);
        for (uint bounce = 0; point; ++bounce) {
            const Float3 normal = point->surface.geometric_normal;
            const Float3 position = point->surface.position + normal * point->clearance;
            spots[facing_of(normal)].push_back({position, normal});
            // Every bounce matters less than the one before.
            if (bounce == std::min(bounces, kMostWalkBounces) || (sampler.bits(bounce) & 1) != 0) break;
            const Float3 direction = out_of_basis(basis_around(normal), sample_cosine(sampler.pair(bounce)));
            const Hit hit = world_.nearest({position, direction}, Sight::kOpaque, 0);
            point = hit ? std::optional(world_.point_at(hit, -direction)) : std::nullopt;
        }
    }
    std::vector<std::span<Spot>> regions;
    for (std::size_t facing = 0; facing < spots.size(); ++facing) {
        if (!spots[facing].empty()) grow(trees_[facing], spots[facing], regions);
    }
    regions_.resize(regions.size());
    parallel_for(regions.size(), [&](std::size_t i) { regions_[i] = survey(regions[i], static_cast<uint>(i)); });
}

void SkyGuide::grow(std::vector<Node>& tree, std::span<Spot> spots, std::vector<std::span<Spot>>& regions) {
    if (spots.size() <= kMostSpotsInRegion) {
        tree.push_back({.index = static_cast<uint>(regions.size())});
        regions.push_back(spots);
        return;
    }
    Float3 low(kFar);
    Float3 high(-kFar);
    for (const Spot& spot : spots) {
        low = min(low, spot.position);
        high = max(high, spot.position);
    }
    const auto axis = static_cast<int>(facing_of(high - low) / 2);
    const std::size_t half = spots.size() / 2;
    std::ranges::nth_element(spots, spots.begin() + static_cast<std::ptrdiff_t>(half), {},
                             [axis](const Spot& spot) { return spot.position[axis]; });
    const std::size_t parent = tree.size();
    tree.push_back({spots[half].position[axis], axis});
    grow(tree, spots.first(half), regions);
    tree[parent].index = static_cast<uint>(tree.size());
    grow(tree, spots.subspan(half), regions);
}

Distribution SkyGuide::survey(std::span<const Spot> spots, uint seed) const {
    const Distribution& powers = sky_.powers();
    std::array<float, SkyLight::kTiles> open{};
    uint shot = 0;
    for (uint tile = 0; tile < open.size(); ++tile) {
        if (powers.probability(tile) == 0) continue;
        const uint rays = to_uint(kRaysForEachTile + kRaysByPower * powers.probability(tile));
        for (uint ray = 0; ray < rays; ++ray, ++shot) {
            const Spot& spot = spots[to_uint(golden_sequence(shot) * static_cast<float>(spots.size()))];
            const Float3 direction = sky_.sample_tile(tile, plastic_sequence(shot + seed)).incoming;
            const float cosine_ = dot3(spot.normal, direction);
            if (cosine_ > 0 && largest(world_.transmittance({spot.position, direction}, shot)) > 0)
                open[tile] += cosine_ / to_real(rays);
        }
    }
    std::array<float, SkyLight::kTiles> weights{};
    for (uint tile = 0; tile < open.size(); ++tile) {
        constexpr uint kColumns = SkyLight::kColumns;
        const uint row = tile - tile % kColumns;
        const float around = open[row + (tile + 1) % kColumns] + open[row + (tile + kColumns - 1) % kColumns] +
                             open[row > 0 ? tile - kColumns : tile] +
                             open[tile + kColumns < open.size() ? tile + kColumns : tile];
        weights[tile] = powers.probability(tile) * (open[tile] + kNeighbourShare * around);
    }
    const float found = std::accumulate(weights.begin(), weights.end(), 1e-20f);
    for (uint tile = 0; tile < weights.size(); ++tile)
        weights[tile] = lerp(weights[tile] / found, powers.probability(tile), kWaryShare);
    return Distribution(weights);
}

const Distribution& SkyGuide::tiles_at(const Float3& position, const Float3& normal) const {
    static const Distribution kNothing;
    const std::vector<Node>& tree = trees_[facing_of(normal)];
    if (tree.empty()) return sky_.is_even() ? kNothing : sky_.powers();
    uint at = 0;
    while (tree[at].axis >= 0) at = position[tree[at].axis] < tree[at].split ? at + 1 : tree[at].index;
    return regions_[tree[at].index];
}

}  // namespace twinlight::truth

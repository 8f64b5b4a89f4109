#include "common/frame/light_tree.h"

#include <algorithm>
#include <numeric>

#include "common/math/vector.h"
#include "common/scene/limits.h"
#include "common/shading/clusters.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kLeastParallelLights = 2048;
constexpr uint kAxes = 3;
constexpr uint kDigitBits = 11;

/// A light as its places in the three sorted orders, so that a comparison needs nothing else.
using Ranks = std::uint64_t;
constexpr uint kRankBits = 21;
static_assert(kLightLimit.most <= 1u << kRankBits);

uint rank_along(uint axis, Ranks ranks) { return (ranks >> (kRankBits * axis)) & ((1u << kRankBits) - 1); }

struct Placed {
    float coordinate;
    uint light;
};

/// By coordinate and then by light: a radix sort, on bits that rise with the number and make one of both zeros.
std::vector<Placed> sorted_along(uint axis, std::span<const Float4> spheres) {
    std::vector<Placed> lights(spheres.size());
    std::vector<Placed> next(spheres.size());
    for (uint i = 0; i < lights.size(); ++i) lights[i] = {xyz(spheres[i])[static_cast<int>(axis)], i};
    for (uint shift = 0; shift < 32; shift += kDigitBits) {
        const auto digit = [shift](const Placed& placed) {
            const uint bits = as_uint(placed.coordinate);
            return ((bits >> 31 != 0 ? 0 - bits : bits + 0x80000000u) >> shift) & ((1u << kDigitBits) - 1);
        };
        std::array<uint, 1u << kDigitBits> starts{};
        for (const Placed& placed : lights) ++starts[digit(placed)];
        std::exclusive_scan(starts.begin(), starts.end(), starts.begin(), 0u);
        for (const Placed& placed : lights) next[starts[digit(placed)]++] = placed;
        lights.swap(next);
    }
    return lights;
}

/// Keeps every subtree's lights sorted along each axis, which gives its extents and its median with no search.
class TreeBuilder {
public:
    explicit TreeBuilder(std::span<const Float4> spheres)
        : spheres_(spheres),
          spare_(spheres.size()),
          tree_{std::vector<LightNode>(2 * spheres.size() - 1), std::vector<uint>(spheres.size())} {
        const auto count = static_cast<uint>(spheres.size());
        for_each(kAxes, count, [&](uint axis) { sorted_[axis] = sorted_along(axis, spheres); });
        for (uint axis = 0; axis < kAxes; ++axis) {
            for (uint rank = 0; rank < count; ++rank)
                spare_[sorted_[axis][rank].light] |= Ranks{rank} << (kRankBits * axis);
        }
        for_each(kAxes, count, [&](uint axis) {
            lists_[axis].resize(count);
            for (uint rank = 0; rank < count; ++rank) lists_[axis][rank] = spare_[sorted_[axis][rank].light];
        });
        build(0, count, 0);
    }

    LightTree take() { return std::move(tree_); }

private:
    template <class Body>
    static void for_each(uint parts, uint lights, const Body& body) {
        if (lights >= kLeastParallelLights) return parallel_for(parts, body);
        for (uint part = 0; part < parts; ++part) body(part);
    }

    const Placed& placed_at(uint axis, uint place) const {
        return sorted_[axis][rank_along(axis, lists_[axis][place])];
    }

    uint longest_axis(uint first, uint count) const {
        const auto size = [&](uint axis) {
            return placed_at(axis, first + count - 1).coordinate - placed_at(axis, first).coordinate;
        };
        const Float3 sizes(size(0), size(1), size(2));
        return sizes.x >= sizes.y && sizes.x >= sizes.z ? 0 : sizes.y >= sizes.z ? 1 : 2;
    }

    /// Moves to the front, in order, the lights that come before `median` along `axis`. It has no branch to mispredict.
    static void partition(std::span<Ranks> list, Ranks* spare, uint axis, uint median) {
        std::size_t before = 0;
        for (std::size_t i = 0; i < list.size(); ++i) {
            const Ranks ranks = list[i];
            list[before] = spare[i - before] = ranks;
            before += rank_along(axis, ranks) < median ? 1 : 0;
        }
        std::copy_n(spare, list.size() - before, &list[before]);
    }

    /// A subtree of n lights has 2n - 1 nodes, so each half knows where it goes before the other is built.
    void build(uint first, uint count, uint node) {
        const uint escape = node + 2 * count - 1;
        if (count == 1) {
            const Float4 sphere = spheres_[tree_.order[first] = placed_at(0, first).light];
            const float reach = light_reach(xyz(sphere), sphere.w * sphere.w);
            tree_.nodes[node] = {xyz(sphere) - reach, escape, xyz(sphere) + reach, first};
            return;
        }
        const uint half = count / 2;
        const uint axis = longest_axis(first, count);
        const uint median = rank_along(axis, lists_[axis][first + half]);
        for (const uint other : {(axis + 1) % kAxes, (axis + 2) % kAxes})
            partition({&lists_[other][first], count}, &spare_[first], axis, median);
        const uint second_node = node + 2 * half;
        for_each(2, count, [&](uint side) {
            side == 0 ? build(first, half, node + 1) : build(first + half, count - half, second_node);
        });
        const LightNode& a = tree_.nodes[node + 1];
        const LightNode& b = tree_.nodes[second_node];
        tree_.nodes[node] = {min(a.low, b.low), escape, max(a.high, b.high), kNoLight};
    }

    std::span<const Float4> spheres_;
    std::array<std::vector<Placed>, kAxes> sorted_;
    std::array<std::vector<Ranks>, kAxes> lists_;
    std::vector<Ranks> spare_;
    LightTree tree_;
};

}  // namespace

LightTree build_light_tree(std::span<const Float4> spheres) {
    return spheres.empty() ? LightTree() : TreeBuilder(spheres).take();
}

}  // namespace twinlight

#include "common/frame/light_tree.h"

#include <algorithm>

#include "common/math/vector.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr std::size_t kLeastParallelLights = 2048;

struct Item {
    std::array<float, 3> centre;
    uint index;
};

std::size_t longest_axis(std::span<const Item> items) {
    Float3 low(items[0].centre[0], items[0].centre[1], items[0].centre[2]);
    Float3 high = low;
    for (const Item& item : items) {
        const Float3 centre(item.centre[0], item.centre[1], item.centre[2]);
        low = min(low, centre);
        high = max(high, centre);
    }
    const Float3 size = high - low;
    return size.x >= size.y && size.x >= size.z ? 0 : size.y >= size.z ? 1 : 2;
}

/// A subtree of n lights has 2n - 1 nodes, so each half knows where it goes before the other is built.
void build(std::span<const Float4> spheres, std::span<Item> items, uint first_node, uint first_leaf, LightTree& tree) {
    const uint escape = first_node + 2 * static_cast<uint>(items.size()) - 1;
    if (items.size() == 1) {
        const Float4 sphere = spheres[items[0].index];
        const float reach = sphere.w * 1.0001f + largest(abs(xyz(sphere))) * 1e-6f;
        tree.nodes[first_node] = {xyz(sphere) - reach, escape, xyz(sphere) + reach, first_leaf};
        tree.order[first_leaf] = items[0].index;
        return;
    }
    const auto half = static_cast<uint>(items.size() / 2);
    const std::size_t axis = longest_axis(items);
    std::nth_element(items.begin(), items.begin() + half, items.end(), [axis](const Item& a, const Item& b) {
        return a.centre[axis] < b.centre[axis] || (a.centre[axis] == b.centre[axis] && a.index < b.index);
    });
    const uint second_node = first_node + 2 * half;
    const auto build_half = [&](std::size_t side) {
        side == 0 ? build(spheres, items.first(half), first_node + 1, first_leaf, tree)
                  : build(spheres, items.subspan(half), second_node, first_leaf + half, tree);
    };
    if (items.size() >= kLeastParallelLights) {
        parallel_for(2, build_half);
    } else {
        build_half(0);
        build_half(1);
    }
    const LightNode& a = tree.nodes[first_node + 1];
    const LightNode& b = tree.nodes[second_node];
    tree.nodes[first_node] = {min(a.low, b.low), escape, max(a.high, b.high), kNoLight};
}

}  // namespace

LightTree build_light_tree(std::span<const Float4> spheres) {
    if (spheres.empty()) return {};
    std::vector<Item> items(spheres.size());
    for (uint i = 0; i < items.size(); ++i) items[i] = {{spheres[i].x, spheres[i].y, spheres[i].z}, i};
    LightTree tree{std::vector<LightNode>(2 * items.size() - 1), std::vector<uint>(items.size())};
    build(spheres, items, 0, 0, tree);
    return tree;
}

}  // namespace twinlight

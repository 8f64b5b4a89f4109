// Which parts of the sky each part of a scene can see, so that rays to the sky go through the windows.
#pragma once

#include <array>

#include "reference/truth/sky.h"
#include "reference/truth/world.h"

namespace twinlight::truth {

/// It is learnt before the picture is begun and then stays as it is, so a poor guess costs noise and never bias.
class SkyGuide {
public:
    SkyGuide(const World& world, const SkyLight& sky) : world_(world), sky_(sky) {}

    /// Spends a few percent of what `paths` paths will cost. `start(i)` is where the i-th of a few of them begins.
    void learn(double paths, uint bounces, const std::function<std::optional<Point>(uint)>& start);

    /// The odds of the sky's tiles. Empty where the surfaces' own samples do better alone.
    const Distribution& tiles_at(const Float3& position, const Float3& normal) const;

private:
    struct Spot {
        Float3 position;
        Float3 normal;
    };

    /// Of a k-d tree whose leaves are regions. The first child follows its parent.
    struct Node {
        float split = 0;
        int axis = -1;   ///< -1 for a leaf.
        uint index = 0;  ///< Of the second child, or of a leaf's region.
    };

    static void grow(std::vector<Node>& tree, std::span<Spot> spots, std::vector<std::span<Spot>>& regions);
    Distribution survey(std::span<const Spot> spots, uint seed) const;

    const World& world_;
    const SkyLight& sky_;
    std::array<std::vector<Node>, 6> trees_;  ///< By the axis that a normal is nearest to.
    std::vector<Distribution> regions_;
};

}  // namespace twinlight::truth

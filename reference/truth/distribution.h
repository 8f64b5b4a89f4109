// Choosing among items in proportion to their weights.
#pragma once

#include <algorithm>
#include <span>
#include <vector>

#include "reference/truth/sampler.h"

namespace twinlight::truth {

/// Inverts the running sum, which keeps stratified numbers stratified. A guide table makes that a step or two.
class Distribution {
public:
    Distribution() = default;
    explicit Distribution(std::span<const float> weights);

    double total() const { return total_; }
    /// There is nothing to choose if all weights are 0.
    bool empty() const { return sums_.empty(); }

    /// What `choose` really does, rounding included.
    float probability(uint item) const { return empty() ? 0 : sums_[item + 1] - sums_[item]; }

    /// Leaves in `random` where in the item's share it fell, for use as a fresh number.
    uint choose(float& random) const {
        const uint slot = to_uint(random * to_real(static_cast<uint>(guide_.size() - 1)));
        const float* const ends = sums_.data() + 1;
        const auto item =
            static_cast<uint>(std::upper_bound(ends + guide_[slot], ends + guide_[slot + 1], random) - ends);
        random = min((random - sums_[item]) / probability(item), kBelowOne);
        return item;
    }

private:
    double total_ = 0;
    std::vector<float> sums_;
    std::vector<uint> guide_;  ///< The item at each of a power of two of even steps, and then the last item.
};

}  // namespace twinlight::truth

#include "reference/truth/distribution.h"

#include <numeric>

namespace twinlight::truth {

Distribution::Distribution(std::span<const float> weights)
    : total_(std::accumulate(weights.begin(), weights.end(), 0.0)) {
    if (!(total_ > 0)) return;
    sums_.reserve(weights.size() + 1);
    sums_.push_back(0);
    double sum = 0;
    // Sums are whole steps of the sampler's numbers, so that each probability is exact.
    for (const float weight : weights)
        sums_.push_back(floor(static_cast<float>((sum += weight) / total_) * 0x1p24f) * 0x1p-24f);

    const auto steps = std::bit_ceil(static_cast<uint>(weights.size()));
    guide_.reserve(steps + 1);
    for (uint step = 0, item = 0; step < steps; ++step) {
        while (sums_[item + 1] <= to_real(step) / to_real(steps)) ++item;
        guide_.push_back(item);
    }
    guide_.push_back(static_cast<uint>(weights.size() - 1));
}

}  // namespace twinlight::truth

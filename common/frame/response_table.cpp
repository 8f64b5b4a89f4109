#include "common/frame/response_table.h"

#include "common/math/noise.h"
#include "common/shading/ggx.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kSamples = 256;

Float2 integrate(float view_cosine, float roughness) {
    const float alpha = alpha_of(roughness);
    const Float3 outgoing(root(1 - square(view_cosine)), 0, view_cosine);
    const float view_term = smith_term(square(alpha), view_cosine);
    Float2 sum;
    for (uint i = 0; i < kSamples; ++i) {
        // The lobe is symmetric about the plane of the view, so half a turn covers it.
        const Float2 random = lattice_point(i, 1.0f / kSamples) * Float2(1, 0.5f);
        const Float3 normal = sample_visible_normal(outgoing, Float2(alpha), random);
        const float light_cosine = mirror(outgoing, normal).z;
        if (light_cosine <= 0) continue;
        const float weight =
            2 * (view_cosine + view_term) * smith_visibility(square(alpha), view_cosine, light_cosine) * light_cosine;
        const float grazing = grazing_share(dot3(outgoing, normal));
        sum += Float2(1 - grazing, grazing) * weight;
    }
    return sum * (1.0f / kSamples);
}

}  // namespace

const std::vector<uint>& response_table() {
    static const auto kTable = [] {
        std::vector<uint> table(std::size_t{kResponseSide} * kResponseSide);
        parallel_for(table.size(), [&](std::size_t i) {
            const auto fraction_of = [](std::size_t step) { return static_cast<float>(step) / (kResponseSide - 1); };
            table[i] = pack_unorm16x2(
                integrate(max(square(fraction_of(i % kResponseSide)), 0.0001f), fraction_of(i / kResponseSide)));
        });
        return table;
    }();
    return kTable;
}

}  // namespace twinlight

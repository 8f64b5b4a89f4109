#include "common/frame/response_table.h"

#include "common/math/noise.h"
#include "common/shading/ggx.h"
#include "common/support/parallel.h"

namespace twinlight {
namespace {

constexpr uint kSamples = 256;

}  // namespace

Float2 integrate_response(const Float3& outgoing, const Float2& alphas, uint samples) {
    const float view_term = stretched_term(alphas, outgoing);
    // Seen along an axis, the lobe is symmetric about the plane of the view, and half a turn covers it.
    const Float2 span(1, outgoing.y == 0 ? 0.5f : 1);
    const float inverse_samples = 1 / to_real(samples);
    Float2 sum;
    for (uint i = 0; i < samples; ++i) {
        const Float3 normal = sample_visible_normal(outgoing, alphas, lattice_point(i, inverse_samples) * span);
        const Float3 incoming = mirror(outgoing, normal);
        if (incoming.z <= 0) continue;
        const float weight = incoming.z * (outgoing.z + view_term) /
                             (incoming.z * view_term + outgoing.z * stretched_term(alphas, incoming));
        const float grazing = grazing_share(dot3(outgoing, normal));
        sum += Float2(1 - grazing, grazing) * weight;
    }
    return sum * inverse_samples;
}

float cosine_of_column(uint column, uint side) { return max(square(to_real(column) / to_real(side - 1)), 0.0001f); }

std::vector<uint> tabulate(uint side, const std::function<Float2(uint column, uint row)>& texel) {
    std::vector<uint> table(std::size_t{side} * side);
    parallel_for(table.size(), [&](std::size_t i) {
        table[i] = pack_unorm16x2(texel(static_cast<uint>(i % side), static_cast<uint>(i / side)));
    });
    return table;
}

const std::vector<uint>& response_table() {
    static const auto kTable = tabulate(kResponseSide, [](uint column, uint row) {
        const float view_cosine = cosine_of_column(column, kResponseSide);
        return integrate_response({root(1 - square(view_cosine)), 0, view_cosine},
                                  Float2(alpha_of(to_real(row) / (kResponseSide - 1))), kSamples);
    });
    return kTable;
}

}  // namespace twinlight

#include "common/frame/lobe_tables.h"

#include <algorithm>

#include "common/frame/response_table.h"
#include "common/math/noise.h"
#include "common/shading/ggx.h"
#include "common/shading/sheen.h"

namespace twinlight {
namespace {

constexpr uint kSheenSamples = 512;
constexpr uint kStretchedSamples = 128;

constexpr Float4 kLtcTable[2 * kLtcSide * kLtcSide] = {
#include "common/frame/ltc_table.inc"
};

Float2 integrate_sheen(float view_cosine, float roughness) {
    const Sheen sheen = make_sheen(roughness, view_cosine);
    const Float3 outgoing(root(1 - square(view_cosine)), 0, view_cosine);
    float albedo = 0;
    for (uint i = 0; i < kSheenSamples; ++i) {
        // Squaring crowds the samples towards the horizon, where a smooth sheen lies.
        const Float2 random = lattice_point(i, 1.0f / kSheenSamples);
        const float light_cosine = square(random.x);
        const Float3 incoming(circle_point(0.5f * random.y) * root(1 - square(light_cosine)), light_cosine);
        albedo += sheen_lobe(sheen, incoming + outgoing, light_cosine) * (2 * random.x);
    }
    albedo *= kTwoPi / kSheenSamples;
    return {min(albedo, 1.0f), 1 / max(albedo, 1.0f)};
}

Float2 integrate_stretched(uint column, uint row) {
    const auto step = [](uint index) { return to_real(index) / (kStretchedSide - 1); };
    const float view_cosine = cosine_of_column(column % kStretchedSide, kStretchedSide);
    const float azimuth_cosine = step(column / kStretchedSide);
    const Float2 azimuth(azimuth_cosine, root(1 - square(azimuth_cosine)));
    return integrate_response({azimuth * root(1 - square(view_cosine)), view_cosine},
                              stretched_alphas(step(row % kStretchedSide), root(step(row / kStretchedSide))),
                              kStretchedSamples);
}

}  // namespace

const std::vector<uint>& sheen_table() {
    static const auto kTable = tabulate(kSheenSide, [](uint column, uint row) {
        return integrate_sheen(cosine_of_column(column, kSheenSide), to_real(row) / (kSheenSide - 1));
    });
    return kTable;
}

const std::vector<uint>& stretched_table() {
    static const auto kTable = tabulate(kStretchedSide * kStretchedSide, integrate_stretched);
    return kTable;
}

std::span<const Float4> ltc_table() { return kLtcTable; }

const LobeTables& LobeTablePlanner::plan(const Frame& frame, bool has_rect_lights) {
    const auto upload = [&]<class Texel>(Bound<Texel, Access::kRead>& table, const char* name, auto texels,
                                         uint width) {
        table = frame.builder.owned(frame.view_id,
                                    frame.builder.table<Texel>(frame.view_prefix + name, std::move(texels), width));
    };
    if (has_rect_lights && tables_.ltc.width == 0) {
        std::vector<Uint2> texels;
        for (const Float4& fit : kLtcTable) texels.push_back(pack_half4(fit));
        upload(tables_.ltc, "ltc", std::move(texels), kLtcSide);
    }
    if (materials_revision_ == frame.scene.revisions.materials) return tables_;
    materials_revision_ = frame.scene.revisions.materials;
    for (const Material& material : frame.scene.materials) {
        if (largest(material.sheen_color) > 0 && tables_.sheen.width == 0)
            upload(tables_.sheen, "sheen_response", sheen_table(), kSheenSide);
        if (material.anisotropy > 0 && tables_.stretched.width == 0)
            upload(tables_.stretched, "stretched_response", stretched_table(), kStretchedSide * kStretchedSide);
    }
    return tables_;
}

}  // namespace twinlight

#include "reference/truth/bsdf.h"

#include "common/frame/response_table.h"
#include "common/shading/color.h"
#include "reference/truth/sampler.h"

namespace twinlight::truth {
namespace {

Float2 response_at(const Surface& surface) {
    const Cell cell = response_cell(view_cosine_of(surface), surface.roughness);
    const uint* const row = &response_table()[cell.texel.y * kResponseSide + cell.texel.x];
    const auto along = [&](const uint* texel) {
        return lerp(unpack_unorm16x2(texel[0]), unpack_unorm16x2(texel[1]), cell.share.x);
    };
    return lerp(along(row), along(row + kResponseSide), cell.share.y);
}

}  // namespace

Bsdf::Bsdf(const Point& point)
    : surface_(point.surface),
      brdf_(make_brdf(surface_, response_at(surface_))),
      frame_(basis_around(surface_.normal)) {
    const float glossy = luminance(brdf_.specular_albedo);
    glossy_share_ = glossy / (glossy + luminance(brdf_.diffuse_albedo) + 1e-20f);
}

Bsdf Bsdf::meter(const Point& point) {
    Bsdf bsdf(point);
    bsdf.brdf_.diffuse_albedo = Float3(1);
    bsdf.brdf_.f0 = bsdf.brdf_.f90 = {};
    bsdf.glossy_share_ = 0;
    return bsdf;
}

Scatter Bsdf::evaluate(const Float3& incoming) const {
    const float cosine_ = dot3(surface_.normal, incoming);
    if (cosine_ <= 0) return {};
    const Float3 diffuse = brdf_.diffuse_albedo * (cosine_ * kInversePi);
    const Float3 half = into_basis(frame_, incoming + surface_.outgoing);
    const float glossy = ggx_distribution(brdf_.alpha_squared, square(half.z), norm_squared(xy(half))) /
                         (2 * (brdf_.view_cosine + brdf_.view_term));
    return {{diffuse, reflected(brdf_, surface_, incoming, cosine_) - diffuse},
            lerp(cosine_ * kInversePi, glossy, glossy_share_)};
}

std::optional<Bounce> Bsdf::sample(float choice, Float2 random) const {
    const Float3 outgoing = into_basis(frame_, surface_.outgoing);
    const Float3 incoming = out_of_basis(
        frame_, choice < glossy_share_
                    ? mirror(outgoing, sample_visible_normal(outgoing, Float2(alpha_of(surface_.roughness)), random))
                    : sample_cosine(random));
    const Scatter scatter = evaluate(incoming);
    if (!(scatter.density > 0)) return {};
    return Bounce{incoming, scatter.value * (1 / scatter.density), scatter.density};
}

}  // namespace twinlight::truth

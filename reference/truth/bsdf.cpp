#include "reference/truth/bsdf.h"

#include <numeric>

#include "common/shading/color.h"
#include "reference/host_brdf.h"
#include "reference/truth/sampler.h"

namespace twinlight::truth {
namespace {

/// A pane this smooth does not change a ray's direction, so light samples can be taken through it.
constexpr float kSmoothPaneRoughness = 0.05f;
constexpr float kWholeSphere = 2;

Brdf brdf_of(const Point& point) {
    if (!point.layering) return brdf_on_host(point.surface);
    Brdf brdf = brdf_on_host(point.surface, *point.layering);
    // A volume tints light once, on its way in.
    if (point.behind && point.is_volume()) {
        Surface white = point.surface;
        white.base_color = Float3(1);
        brdf.lobes.clear_albedo = brdf_on_host(white, *point.layering).lobes.clear_albedo;
    }
    return brdf;
}

/// Of reflecting `outgoing` about a visible normal. Both directions are in the lobe's frame.
float reflection_density(const Float2& alphas, const Float3& outgoing, const Float3& incoming) {
    const Float3 half = outgoing + incoming;
    if (half.z <= 0) return 0;
    const Float3 unstretched(half.x / alphas.x, half.y / alphas.y, half.z);
    const float facets = kInversePi * square(norm_squared(half) / norm_squared(unstretched)) / (alphas.x * alphas.y);
    return facets / (2 * (outgoing.z + stretched_term(alphas, outgoing)));
}

Float3 sample_reflection(const Basis& frame, const Float2& alphas, const Float3& outgoing, Float2 random) {
    const Float3 local = into_basis(frame, outgoing);
    return out_of_basis(frame, mirror(local, sample_visible_normal(local, alphas, random)));
}

}  // namespace

Bsdf::Bsdf(const Point& point)
    : point_(point),
      brdf_(brdf_of(point)),
      frame_(brdf_.layered ? stretch_frame(point.surface, brdf_.lobes.tangent) : basis_around(point.surface.normal)),
      alphas_(brdf_.layered ? brdf_.lobes.alphas : Float2(alpha_of(point.surface.roughness))) {
    chances_[kDiffuse] = luminance(brdf_.diffuse_albedo);
    chances_[kSpecular] = luminance(brdf_.specular_albedo);
    if (brdf_.layered) {
        const Lobes& lobes = brdf_.lobes;
        chances_[kCoat] = lobes.coat_albedo;
        chances_[kAllAround] = luminance(lobes.sheen_albedo + lobes.back_albedo + lobes.wrap_albedo);
        chances_[kClear] = luminance(lobes.clear_albedo);
    }
    const float scale = 1 / std::accumulate(chances_.begin(), chances_.end(), 1e-20f);
    for (float& chance : chances_) chance *= scale;
}

Bsdf Bsdf::meter(const Point& point) {
    Bsdf bsdf(point);
    bsdf.brdf_.diffuse_albedo = Float3(1);
    bsdf.brdf_.f0 = bsdf.brdf_.f90 = {};
    bsdf.chances_ = {1};
    return bsdf;
}

Scatter Bsdf::evaluate(const Float3& incoming) const {
    const Surface& surface = point_.surface;
    const Float3 local = into_basis(frame_, incoming);
    if (local.z <= 0 && !brdf_.layered) return {};
    const float front = max(local.z, 0.0f) * kInversePi;
    const Float3 diffuse = brdf_.diffuse_albedo * front;
    float density = chances_[kDiffuse] * front +
                    chances_[kSpecular] * reflection_density(alphas_, into_basis(frame_, surface.outgoing), local);
    if (!brdf_.layered) return {{diffuse, reflected(brdf_, surface, incoming, local.z) - diffuse}, density};

    const Lobes& lobes = brdf_.lobes;
    const Basis coat = basis_around(lobes.coat_normal);
    density += chances_[kAllAround] / (kTwoPi * kWholeSphere) +
               chances_[kCoat] * reflection_density(Float2(alpha_of(lobes.coat_roughness)),
                                                    into_basis(coat, surface.outgoing), into_basis(coat, incoming));
    const Float3 glossy = specular_scattered(brdf_, surface, incoming) + coat_scattered(lobes, surface, incoming);
    return {{max(scattered(brdf_, surface, incoming) - glossy, Float3()), glossy}, density};
}

std::optional<Bounce> Bsdf::sample(float choice, Float2 random) const {
    const Float3& outgoing = point_.surface.outgoing;
    uint lobe = 0;
    while (lobe < kLobeCount && (choice -= chances_[lobe]) >= 0) ++lobe;
    if (lobe == kLobeCount) return {};
    if (lobe == kClear) return transmit(random);

    Float3 incoming;
    if (lobe == kDiffuse) incoming = out_of_basis(frame_, sample_cosine(random));
    if (lobe == kSpecular) incoming = sample_reflection(frame_, alphas_, outgoing, random);
    if (lobe == kAllAround) incoming = sample_cap(kWholeSphere, random);
    if (lobe == kCoat) {
        incoming = sample_reflection(basis_around(brdf_.lobes.coat_normal),
                                     Float2(alpha_of(brdf_.lobes.coat_roughness)), outgoing, random);
    }
    const Scatter scatter = evaluate(incoming);
    if (!(scatter.density > 0)) return {};
    return Bounce{incoming, scatter.value * (1 / scatter.density), scatter.density};
}

Bounce Bsdf::transmit(Float2 random) const {
    const Split weight{.transmitted = brdf_.lobes.clear_albedo * (1 / chances_[kClear])};
    if (is_smooth_pane()) return {.incoming = -point_.surface.outgoing, .weight = weight, .straight = true};

    const float ior = point_.material->ior;
    const Float3 outgoing = into_basis(frame_, point_.surface.outgoing);
    // A thin wall's lobe is its reflection, seen from the other side, and narrows as the index nears the air's.
    const float width = point_.is_volume() ? 1 : saturate(2 * (ior - 1));
    const Float3 facet = sample_visible_normal(outgoing, max(alphas_ * width, Float2(kLeastAlpha)), random);
    const float eta = point_.behind ? ior : 1 / ior;
    const float cosine_ = dot3(facet, outgoing);
    const float inner_squared = 1 - eta * eta * (1 - cosine_ * cosine_);
    const bool trapped = point_.is_volume() && inner_squared < 0;
    Float3 incoming = mirror(outgoing, facet);
    if (point_.is_volume() && !trapped) incoming = facet * (eta * cosine_ - root(inner_squared)) - outgoing * eta;
    // What a facet sends to the wrong side would scatter again, and is folded back so that no energy is lost.
    incoming.z = trapped ? abs(incoming.z) : -abs(incoming.z);
    return {.incoming = out_of_basis(frame_, incoming), .weight = weight};
}

bool Bsdf::is_smooth_pane() const {
    return chances_[kClear] > 0 && !point_.is_volume() && point_.surface.roughness <= kSmoothPaneRoughness;
}

Float3 Bsdf::straight_through() const { return is_smooth_pane() ? brdf_.lobes.clear_albedo : Float3(); }

}  // namespace twinlight::truth

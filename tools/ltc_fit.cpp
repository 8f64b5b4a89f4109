#include "tools/ltc_fit.h"

#include <array>
#include <vector>

#include "common/math/noise.h"
#include "common/shading/ltc.h"

namespace twinlight {
namespace {

constexpr uint kSamples = 1024;
constexpr float kLeastCosine = 0.001f;
constexpr float kFirstStep = 0.5f;
constexpr float kLastStep = 0.001f;

/// A GGX lobe times Fresnel's term and the light's cosine, scaled to an albedo of 1, as directions drawn from it.
class Lobe {
public:
    Lobe(float view_cosine, float alpha, float f0) : alpha_(alpha) {
        const Float3 outgoing(root(1 - square(view_cosine)), 0, view_cosine);
        const float alpha_squared = square(alpha);
        const float view_term = smith_term(alpha_squared, view_cosine);
        frame_ = lobe_frame({0, 0, 1}, outgoing, alpha);
        float albedo = 0;
        for (uint i = 0; i < kSamples; ++i) {
            const Float3 normal = sample_visible_normal(outgoing, Float2(alpha), lattice_point(i, 1.0f / kSamples));
            const Float3 incoming = mirror(outgoing, normal);
            if (incoming.z <= 0) continue;
            const float masking = smith_visibility(alpha_squared, view_cosine, incoming.z) * incoming.z *
                                  lerp(f0, 1.0f, grazing_share(dot3(outgoing, normal)));
            const float distribution = ggx_distribution(alpha_squared, square(normal.z), norm_squared(xy(normal)));
            samples_.push_back({incoming, distribution * masking, 2 * (view_cosine + view_term) * masking});
            albedo += samples_.back().weight / kSamples;
        }
        for (Sample& sample : samples_) sample.density /= albedo;
    }

    /// The integral of p q / (p + q): a smooth measure of what two densities share, greatest when they are equal.
    double overlap(const Float4& fit) const {
        const Basis rows = ltc_matrix(frame_, {0, 0, 1}, alpha_, fit);
        const float determinant = dot3(rows.x, cross3(rows.y, rows.z));
        double sum = 0;
        for (const Sample& sample : samples_) {
            const Float3 moved = into_basis(rows, sample.incoming);
            const float density = max(moved.z, 0.0f) * max(determinant, 0.0f) / (kPi * square(norm_squared(moved)));
            sum += sample.weight * density / (density + sample.density);
        }
        return sum;
    }

private:
    struct Sample {
        Float3 incoming;
        float density;
        float weight;
    };

    float alpha_;
    Basis frame_;
    std::vector<Sample> samples_;
};

}  // namespace

Float4 fit_ltc(uint column, uint row) {
    const float view_cosine = max(square(to_real(column) / (kLtcSide - 1)), kLeastCosine);
    const float alpha = alpha_of(to_real(row % kLtcSide) / (kLtcSide - 1));
    const Lobe lobe(view_cosine, alpha, row < kLtcSide ? kDielectricF0 : 1);

    // A compass search from the smooth limit, where a normal's slope moves the reflection twice as far.
    Float4 fit(2 - alpha, lerp(2 * view_cosine, 1.0f, alpha), 0, 0);
    double best = lobe.overlap(fit);
    for (float step = kFirstStep; step > kLastStep;) {
        const Float4 before = fit;
        const std::array<Float4, 4> moves = {
            {{fit.x * step, 0, 0, 0}, {0, fit.y * step, 0, 0}, {0, 0, step, 0}, {0, 0, 0, step}}};
        for (const Float4& move : moves) {
            for (const Float4& candidate : {fit + move, fit - move}) {
                const double overlap = lobe.overlap(candidate);
                if (overlap <= best * (1 + 1e-7)) continue;
                best = overlap;
                fit = candidate;
            }
        }
        if (fit == before) step *= 0.5f;
    }
    return unpack_half4(pack_half4(fit));
}

}  // namespace twinlight

// The real-time passes' lobes, with what a path tracer needs besides: ways to sample them, and true refraction.
#pragma once

#include <array>
#include <optional>

#include "common/shading/brdf.h"
#include "reference/truth/point.h"

namespace twinlight::truth {

/// A value for each kind of lobe.
struct Split {
    Float3 diffuse;
    Float3 glossy;
    Float3 transmitted;

    Float3 sum() const { return diffuse + glossy + transmitted; }
    Split operator*(float factor) const { return {diffuse * factor, glossy * factor, transmitted * factor}; }
};

struct Scatter {
    Split value;        ///< The BSDF times the cosine.
    float density = 0;  ///< With which `sample` draws that direction.
};

struct Bounce {
    Float3 incoming;
    Split weight;
    float density = 0;      ///< 0 for a direction that `evaluate` does not know, and so no light sample competes for.
    bool straight = false;  ///< Through a pane, as if it were not there.
};

class Bsdf {
public:
    explicit Bsdf(const Point& point);

    /// White and perfectly matte, so that it answers with the irradiance over pi.
    static Bsdf meter(const Point& point);

    Scatter evaluate(const Float3& incoming) const;
    std::optional<Bounce> sample(float choice, Float2 random) const;

    /// The share that smooth, thin glass passes without a change of direction.
    Float3 straight_through() const;
    /// Whether light from behind the shading normal counts.
    bool is_translucent() const { return brdf_.layered; }
    Float3 diffuse_albedo() const { return brdf_.diffuse_albedo; }

private:
    /// Sheen, diffuse transmission and subsurface scattering are so broad that the whole sphere serves to sample them.
    enum Lobe : uint { kDiffuse, kSpecular, kCoat, kAllAround, kClear, kLobeCount };

    Bounce transmit(Float2 random) const;
    bool is_smooth_pane() const;

    const Point& point_;
    Brdf brdf_;
    Basis frame_;
    Float2 alphas_;
    std::array<float, kLobeCount> chances_{};
};

}  // namespace twinlight::truth

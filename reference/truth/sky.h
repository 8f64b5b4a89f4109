// The two lights that are infinitely far away.
#pragma once

#include "common/layout/ambient.h"
#include "common/scene/scene.h"
#include "reference/truth/distribution.h"
#include "reference/truth/light_sample.h"

namespace twinlight::truth {

/// Only what is brighter than the mean is sampled here; the surfaces' own samples find the rest with less noise
/// (Karlik et al. 2019, "MIS Compensation").
class SkyLight {
public:
    explicit SkyLight(const Environment& environment);

    bool is_black() const { return largest(sky_.scale) <= 0; }
    bool can_sample() const { return !rows_.empty(); }

    LightSample sample(Float2 random) const;
    /// What `sample` would have answered, had it drawn this direction.
    LightSample towards(const Float3& incoming) const;

private:
    Float3 radiance_at(Float2 texel) const;
    float density_at(uint column, uint row, float sine_) const;

    const Panorama* panorama_;
    Sky sky_;
    Distribution rows_;
    std::vector<Distribution> columns_;
};

/// An evenly bright disc.
class SunLight {
public:
    explicit SunLight(const Sun& sun);

    bool shines() const { return largest(illuminance_) > 0; }
    LightSample sample(Float2 random) const;
    /// No sample unless the direction is in the disc.
    LightSample towards(const Float3& incoming) const;

private:
    LightSample in_disc(const Float3& incoming) const;

    Basis frame_;
    Float3 illuminance_;
    float cap_height_;
    bool shadow_;
};

}  // namespace twinlight::truth

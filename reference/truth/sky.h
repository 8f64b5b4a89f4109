// The two lights that are infinitely far away.
#pragma once

#include "common/layout/ambient.h"
#include "common/scene/scene.h"
#include "reference/truth/distribution.h"
#include "reference/truth/light_sample.h"

namespace twinlight::truth {

/// The environment, cut into tiles of latitude and longitude. A sample takes a tile by whatever odds the caller gives,
/// and then a direction in the tile by brightness.
class SkyLight {
public:
    static constexpr uint kColumns = 32;
    static constexpr uint kRows = 16;
    static constexpr uint kTiles = kColumns * kRows;

    explicit SkyLight(const Environment& environment);

    bool is_black() const { return powers_.empty(); }
    bool is_even() const { return panorama_ == nullptr; }
    /// The tiles' luminance times their solid angle.
    const Distribution& powers() const { return powers_; }

    LightSample sample(const Distribution& tiles, Float2 random) const;
    /// Its density is that within the tile, which must have some power.
    LightSample sample_tile(uint tile, Float2 random) const;
    /// What `sample` would have answered, had it drawn this direction.
    LightSample towards(const Distribution& tiles, const Float3& incoming) const;

private:
    /// `place` runs from 0 to 1 across the panorama and down it.
    Float3 radiance_at(Float2 place) const;
    float density_in(uint tile, uint cell, float sine_) const;

    const Panorama* panorama_;
    Sky sky_;
    uint tile_side_ = 1;  ///< In cells of even density.
    Distribution powers_;
    std::vector<Distribution> cells_;
};

/// An evenly bright disc.
class SunDisc {
public:
    explicit SunDisc(const Sun& sun);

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

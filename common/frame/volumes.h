// The scene's baked irradiance volumes, in the one atlas that all views share.
#pragma once

#include "common/frame/frame.h"
#include "common/layout/lighting.h"

namespace twinlight {

/// Relative to the frame's origin.
Zone make_zone(const Frame& frame, const Bounds& box, float blend_distance);

class VolumeAtlas {
public:
    /// Does nothing unless the volumes were revised. Throws InputError if they do not fit.
    void update(PlanBuilder& builder, const Scene& scene);

    /// Uploads the records for the frame's origin.
    Buffer<VolumeRecord> records(const Frame& frame) const;

    /// Fills the volumes' part of `lighting` and adds their feature bit, if there are any.
    void bind(const Buffer<VolumeRecord>& records, Lighting& lighting) const;

private:
    struct Entry {
        uint volume = 0;
        uint first_texel = 0;
        float scale = 1;
    };

    std::optional<uint> revision_;
    std::vector<Entry> entries_;
    Buffer<Rgba16f> texels_;
};

}  // namespace twinlight

#include "common/frame/volumes.h"

#include <fmt/core.h>

#include "common/frame/half_colors.h"
#include "common/math/functions.h"
#include "common/scene/limits.h"

namespace twinlight {
namespace {

/// A wall that lies in a face of the box is inside it, however its position was rounded.
constexpr float kZoneSlackStuds = 0.01f;

}  // namespace

Zone make_zone(const Frame& frame, const Bounds& box, float blend_distance) {
    const float slack = frame.studs(kZoneSlackStuds);
    const float fade_scale = 1 / max(blend_distance, slack);
    return {.centre = Float3(box.centre() - frame.origin),
            .fade_scale = fade_scale,
            .half_size = Float3((box.high - box.low) * 0.5),
            .fade_offset = 1 + slack * fade_scale};
}

void VolumeAtlas::update(PlanBuilder& builder, const Scene& scene) {
    if (revision_ == scene.revisions.probes) return;
    revision_ = scene.revisions.probes;
    entries_.clear();
    std::vector<Uint2> texels;
    for (uint i = 0; i < scene.volumes.size(); ++i) {
        const std::vector<Float3>& irradiance = scene.volumes[i].irradiance;
        if (irradiance.empty()) {
            builder.note(fmt::format("volume {} lights nothing, since it has not been baked", i));
            continue;
        }
        kVolumeCellLimit.check((texels.size() + irradiance.size()) / kVolumeDirections);
        entries_.push_back({i, static_cast<uint>(texels.size()), half_scale(irradiance)});
        const auto stored = to_halves(irradiance, entries_.back().scale);
        texels.insert(texels.end(), stored.begin(), stored.end());
    }
    builder.release("volume_texels");
    if (!texels.empty()) texels_ = builder.table<Rgba16f>("volume_texels", std::move(texels));
}

Buffer<VolumeRecord> VolumeAtlas::records(const Frame& frame) const {
    if (entries_.empty()) return {};
    std::vector<VolumeRecord> records;
    for (const Entry& entry : entries_) {
        const Volume& volume = frame.scene.volumes[entry.volume];
        const Float3 cells(to_real(volume.cells_x), to_real(volume.cells_y), to_real(volume.cells_z));
        records.push_back({.zone = make_zone(frame, volume.box, volume.blend_distance),
                           .cells_per_metre = divide(cells, Float3(volume.box.high - volume.box.low) + 1e-12f),
                           .scale = entry.scale * kInversePi,
                           .last_cell = cells - 1.0f,
                           .first_texel = entry.first_texel,
                           .row_texels = kVolumeDirections * volume.cells_x,
                           .slice_texels = kVolumeDirections * volume.cells_x * volume.cells_y});
    }
    return frame.table<VolumeRecord>("volumes", std::move(records));
}

void VolumeAtlas::bind(const Buffer<VolumeRecord>& records, Lighting& lighting) const {
    if (entries_.empty()) return;
    lighting.ambient.volumes = records;
    lighting.ambient.volume_texels = texels_;
    lighting.features |= kLightingVolumes;
}

}  // namespace twinlight

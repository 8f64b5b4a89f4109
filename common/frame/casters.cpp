#include "common/frame/casters.h"

#include <algorithm>
#include <cmath>
#include <utility>

#include "common/support/hash.h"

namespace twinlight {
namespace {

/// An object that an application moves by editing it is drawn as a moving one until it has rested this many frames.
constexpr std::uint64_t kSettlingUpdates = 60;
/// More than the relative error of projecting a vertex in floats.
constexpr double kProjectionRounding = 0x1p-20;

struct Span {
    double low;
    double high;
};

Double3 magnitudes(const Double3& v) { return {std::abs(v.x), std::abs(v.y), std::abs(v.z)}; }

Span span_of(const Double4& row, const Double3& centre, const Double3& half_size) {
    const Double3 normal(row.x, row.y, row.z);
    const double middle = dot(normal, centre) + row.w;
    const double reach = dot(magnitudes(normal), half_size);
    return {middle - reach, middle + reach};
}

}  // namespace

bool TexelRect::overlaps(const TexelRect& other) const {
    return std::max(low.x, other.low.x) < std::min(high.x, other.high.x) &&
           std::max(low.y, other.low.y) < std::min(high.y, other.high.y);
}

void TexelRect::add(const TexelRect& other) {
    if (other.empty()) return;
    if (empty()) *this = other;
    low = {std::min(low.x, other.low.x), std::min(low.y, other.low.y)};
    high = {std::max(high.x, other.high.x), std::max(high.y, other.high.y)};
}

bool Caster::reaches(const Double3& point, double range) const {
    const Double3 gap = magnitudes(point - centre) - half_size;
    const Double3 outside(std::max(gap.x, 0.0), std::max(gap.y, 0.0), std::max(gap.z, 0.0));
    return dot(outside, outside) <= range * range;
}

TexelRect Caster::footprint(const RasterView& view) const {
    const Double3 from_eye = centre - Double3(view.eye);
    const Double3 farthest = magnitudes(from_eye) + half_size;
    const Double3 padded = half_size + (farthest.x + farthest.y + farthest.z) * kProjectionRounding;
    const auto span = [&](const Double4& row) { return span_of(row, from_eye, padded); };
    const Double4 w_row(view.w_row);
    const Span w = span(w_row);
    if (w.high <= 0 || span(Double4(view.depth_row)).high <= 0) return {};

    const auto texels = [&](const Float4& stored_row, double side) -> Uint2 {
        const Double4 row(stored_row);
        // A box around the eye's plane has no bounded image, but may still lie beyond a side of the view.
        if (w.low <= 0)
            return {0, span(row).high < 0 || span(w_row * side - row).high < 0 ? 0 : static_cast<uint>(side)};
        const Span offset = span(row - w_row * (side / 2));
        const double low = offset.low / (offset.low < 0 ? w.low : w.high) + side / 2;
        const double high = offset.high / (offset.high > 0 ? w.low : w.high) + side / 2;
        return {static_cast<uint>(std::clamp(low - 1, 0.0, side)), static_cast<uint>(std::clamp(high + 2, 0.0, side))};
    };
    const Uint2 columns = texels(view.x_row, view.size.x);
    const Uint2 rows = texels(view.y_row, view.size.y);
    return {{columns.x, rows.x}, {columns.y, rows.y}};
}

void CasterSet::update(const Frame& frame, const World& world) {
    ++updates_;
    const bool any_settled =
        std::ranges::any_of(unsettled_, [&](uint object) { return sightings_[object].settles_at <= updates_; });
    if (any_settled || table_serial_ != world.instances.stationary_serial ||
        max_texture_size_ != frame.settings.max_texture_size) {
        table_serial_ = world.instances.stationary_serial;
        max_texture_size_ = frame.settings.max_texture_size;
        key_materials(frame);
        sort_stationary(frame, world);
        ++serial;
    }
    moving.clear();
    for (const uint object : world.instances.moving) add(frame, world, object, moving);
    for (const uint object : unsettled_) add(frame, world, object, moving);
}

void CasterSet::key_materials(const Frame& frame) {
    const auto known = std::exchange(image_serials_, {});
    const auto serial_of = [&](const std::shared_ptr<const Image>& image) {
        const auto found = known.find(image);
        return image_serials_.try_emplace(image, found != known.end() ? found->second : ++images_seen_).first->second;
    };
    material_keys_.clear();
    for (const Material& material : frame.scene.materials) {
        std::uint64_t key = hash_values(0, material.double_sided);
        if (material.alpha_mode == AlphaMode::kMask) {
            key = hash_values(key, material.alpha_cutoff, material.base_color.w);
            const auto map = std::ranges::find(material.maps, kMapBaseColor, &TextureMap::kind);
            if (map != material.maps.end()) {
                key = hash_values(key, serial_of(frame.scene.images[map->image]), max_texture_size_, map->second_uv,
                                  map->u_from_uv, map->v_from_uv, map->wrap, map->nearest, map->mipmapped);
            }
        }
        material_keys_.push_back(is_opaque(material) ? key | 1 : 0);
    }
}

void CasterSet::sort_stationary(const Frame& frame, const World& world) {
    stationary.clear();
    unsettled_.clear();
    sightings_.resize(frame.scene.objects.size());
    std::uint64_t indices = 0;
    bool static_world = false;
    for (uint i = 0; i < sightings_.size(); ++i) {
        const Object& object = frame.scene.objects[i];
        const Placement& placement = world.instances.placements[i];
        if (!placement.stationary || !placement.visible) continue;
        indices += frame.scene.meshes[object.mesh]->indices.size();
        static_world = static_world || object.static_world;

        Sighting& last = sightings_[i];
        const bool followed = object.mobility == Mobility::kInferred && last.mesh == placement.mesh;
        last = {placement.mesh, placement.key,
                !followed                   ? 0
                : last.key != placement.key ? updates_ + kSettlingUpdates
                                            : last.settles_at};
        if (last.settles_at > updates_) {
            unsettled_.push_back(i);
        } else {
            add(frame, world, i, stationary);
        }
    }
    worth_caching = indices >= kLeastCachedIndices || static_world;
}

void CasterSet::add(const Frame& frame, const World& world, uint object, std::vector<Caster>& list) const {
    const Placement& placement = world.instances.placements[object];
    const std::uint64_t material = material_keys_[frame.scene.objects[object].material];
    if (!placement.visible || placement.bounds.empty() || material == 0) return;
    list.push_back({.object = object,
                    .key = hash_values(placement.key, material),
                    .centre = placement.bounds.centre() - frame.origin,
                    .half_size = (placement.bounds.high - placement.bounds.low) * 0.5 + placement.rounding});
}

}  // namespace twinlight

#include "reference/truth/lamps.h"

#include "common/frame/local_lights.h"
#include "common/shading/color.h"
#include "common/shading/falloff.h"

namespace twinlight::truth {
namespace {

/// A glossy lobe can make much of a light at a grazing angle, so no cosine counts for less.
constexpr float kLeastCosine = 0.1f;

Rectangle rectangle_of(const Light& light, const Float3& centre) {
    const Float3 across = cross3(light.direction, {0, 1, 0});
    const Float3 width = norm_squared(across) > 1e-12f ? unit(across) : Float3(1, 0, 0);
    return {centre, {width, cross3(light.direction, width), light.direction}, light.size * 0.5f};
}

}  // namespace

Lamps::Lamps(const Snapshot& snapshot, const Double3& origin, float stud)
    : greatest_falloff_(1 / square(kLeastLightDistanceStuds * stud)) {
    std::vector<Float4> spheres;
    for (const Light& light : snapshot.lights) {
        if (!light.visible) continue;
        Lamp& lamp = lamps_.emplace_back(Lamp{.record = make_light_record(light, origin), .shadow = light.shadow});
        if (light.type == LightType::kRect) lamp.rectangle = rectangle_of(light, lamp.record.position);
        spheres.emplace_back(lamp.record.position, light.range);
    }
    tree_ = build_light_tree(spheres);
}

/// About the lux that the lamp gives, and 0 only if it gives none.
float Lamps::promise(const Lamp& lamp, const Surface& surface, bool both_sides) const {
    const LightRecord& light = lamp.record;
    const Float3 offset = light.position - surface.position;
    const float distance_squared = norm_squared(offset);
    if (distance_squared >= light.range_squared || (light.layers & surface.layers) == 0) return 0;
    const float inverse_distance = inverse_root(distance_squared + kTinySquare);
    float rise = dot3(surface.normal, offset);
    if (both_sides) rise = abs(rise);
    float strength = 0;
    if (const auto& rectangle = lamp.rectangle) {
        const float ahead = -dot3(rectangle->frame.z, offset);
        if (ahead <= 0) return 0;
        rise += dot2(abs(xy(into_basis(rectangle->frame, surface.normal))), rectangle->half_size);
        const float area = 4 * rectangle->half_size.x * rectangle->half_size.y;
        strength = range_window(light, distance_squared) * max(ahead * inverse_distance, kLeastCosine) * area /
                   (distance_squared + area * kInversePi + kTinySquare);
    } else {
        strength = falloff(light, offset * inverse_distance, distance_squared, inverse_distance, greatest_falloff_);
    }
    return rise > 0 ? luminance(light.intensity) * strength * clamp(rise * inverse_distance, kLeastCosine, 1.0f) : 0;
}

void Lamps::gather(const Surface& surface, bool both_sides, uint picks, std::vector<Candidate>& candidates) const {
    const auto is_certain = [&](uint lamp) { return picks > 1 && !lamps_[lamp].shadow && !lamps_[lamp].rectangle; };
    candidates.clear();
    float total = 0;
    uint uncertain = 0;
    for (uint index = 0; index < tree_.nodes.size();) {
        const LightNode& node = tree_.nodes[index];
        const bool inside = smallest(min(surface.position - node.low, node.high - surface.position)) >= 0;
        index = inside ? index + 1 : node.escape;
        if (!inside || node.light == kNoLight) continue;
        const uint lamp = tree_.order[node.light];
        const float weight = promise(lamps_[lamp], surface, both_sides);
        if (!(weight > 0)) continue;
        candidates.push_back({lamp, weight});
        if (is_certain(lamp)) continue;
        total += weight;
        ++uncertain;
    }
    for (Candidate& candidate : candidates) {
        candidate.chance = uncertain <= picks || is_certain(candidate.lamp)
                               ? 1
                               : min(to_real(picks) * (candidate.chance / total), 1.0f);
    }
}

LightSample Lamps::on_rectangle(const Candidate& candidate, const Float3& from, const SeenRectangle& seen,
                                const Float3& offset) const {
    const Lamp& lamp = lamps_[candidate.lamp];
    return {.incoming = unit(offset),
            .radiance = lamp.record.intensity * range_window(lamp.record, norm_squared(lamp.record.position - from)),
            .density = seen.density(offset) * candidate.chance,
            .distance = norm(offset),
            .shadow = lamp.shadow};
}

LightSample Lamps::sample(const Candidate& candidate, const Float3& from, Float2 random) const {
    const Lamp& lamp = lamps_[candidate.lamp];
    if (lamp.rectangle) {
        const SeenRectangle seen(*lamp.rectangle, from);
        return on_rectangle(candidate, from, seen, seen.sample(random));
    }
    const Float3 offset = lamp.record.position - from;
    const float distance_squared = norm_squared(offset);
    const float inverse_distance = inverse_root(distance_squared + kTinySquare);
    const Float3 incoming = offset * inverse_distance;
    return {.incoming = incoming,
            .radiance = lamp.record.intensity *
                        falloff(lamp.record, incoming, distance_squared, inverse_distance, greatest_falloff_),
            .density = candidate.chance,
            .distance = distance_squared * inverse_distance,
            .has_extent = false,
            .shadow = lamp.shadow};
}

LightSample Lamps::towards(const Candidate& candidate, const Float3& from, const Float3& incoming) const {
    const auto& rectangle = lamps_[candidate.lamp].rectangle;
    const float distance = rectangle ? distance_to(*rectangle, from, incoming) : 0;
    if (!rectangle || distance <= 0) return {};
    return on_rectangle(candidate, from, SeenRectangle(*rectangle, from), incoming * distance);
}

}  // namespace twinlight::truth

#include "reference/truth/emitters.h"

#include "common/shading/color.h"

namespace twinlight::truth {
namespace {

/// Any more are found by the surfaces' own samples alone.
constexpr std::size_t kMostPatches = std::size_t{1} << 22;
constexpr uint kTextureProbes = 8;
/// The probes can miss a bright texel, so no triangle counts for less than this share of its material's emission.
constexpr float kLeastGlow = 0.02f;

}  // namespace

Emitters::Emitters(const World& world) : world_(world), first_patch_(world.bodies().size(), kNone) {
    std::vector<float> powers;
    for (uint body = 0; body < first_patch_.size(); ++body) {
        const Material& material = world.material_of(body);
        const float full_glow = luminance(material.emissive);
        const std::size_t triangles = world.bodies()[body].mesh->indices.size() / 3;
        if (full_glow <= 0 || material.unlit || patches_.size() + triangles > kMostPatches) continue;
        const bool mapped = std::ranges::count(material.maps, kMapEmissive, &TextureMap::kind) > 0;
        const Instance& instance = world.bodies()[body].instance;
        first_patch_[body] = static_cast<uint>(patches_.size());
        for (uint index = 0; index < triangles; ++index) {
            const Orientation shape = orient(instance, world.triangle_of({body, index}), {1, 0, 0}, {});
            const float area = norm(cross3(shape.edge_ab, shape.edge_ac)) / 2;
            float glow = mapped ? kLeastGlow * full_glow : full_glow;
            for (uint probe = 0; mapped && probe < kTextureProbes; ++probe) {
                const Hit hit{body, index, sample_triangle(lattice_point(probe, 1.0f / kTextureProbes))};
                glow += luminance(world.point_at(hit, shape.geometric_normal).emitted) / kTextureProbes;
            }
            patches_.push_back({body, index, area});
            powers.push_back(area * glow);
        }
    }
    powers_ = Distribution(powers);
}

LightSample Emitters::sample(const Float3& from, Float2 random, float fine) const {
    const uint chosen = powers_.choose(random.x);
    random.x = min(random.x + fine * 0x1p-24f / powers_.probability(chosen), kBelowOne);
    const Patch& patch = patches_[chosen];
    const Hit hit{patch.body, patch.triangle, sample_triangle(random)};
    const Triangle triangle = world_.triangle_of(hit);
    const Float3 local = triangle.a.position + (triangle.b.position - triangle.a.position) * hit.weights.x +
                         (triangle.c.position - triangle.a.position) * hit.weights.y;
    const Float3 offset = transform_point(world_.bodies()[patch.body].instance.world_from_object, local, from);
    const Float3 incoming = unit(offset);
    const Point point = world_.point_at(hit, -incoming);
    // The shadow ray must end clear of the emitter's own plane.
    const float margin = point.clearance / max(abs(dot3(point.surface.geometric_normal, incoming)), 1e-3f);
    return {.incoming = incoming,
            .radiance = point.emitted * world_.opacity(hit),
            .density = density(from, hit, point),
            .distance = max(norm(offset) - margin, 0.0f)};
}

float Emitters::density(const Float3& from, const Hit& hit, const Point& point) const {
    if (first_patch_[hit.body] == kNone) return 0;
    const uint patch = first_patch_[hit.body] + hit.triangle;
    const float seen_area = patches_[patch].area * abs(dot3(point.surface.geometric_normal, point.surface.outgoing));
    return powers_.probability(patch) * norm_squared(point.surface.position - from) / max(seen_area, 1e-20f);
}

}  // namespace twinlight::truth

#include "reference/truth/world.h"

#include <algorithm>

#include "common/frame/instance_table.h"
#include "common/frame/material_table.h"
#include "common/math/noise.h"
#include "reference/truth/bsdf.h"
#include "reference/truth/pose.h"

namespace twinlight::truth {
namespace {

/// Rounding moves a point off its triangle by a few units in the last place of the corners' coordinates.
constexpr float kClearanceAlongNormal = 2e-6f;
constexpr float kClearanceAcross = 3e-7f;

Float3 weights_of(const Hit& hit) { return {1 - hit.weights.x - hit.weights.y, hit.weights.x, hit.weights.y}; }

Float4 texel_at(const Texture& texture, const Triangle& triangle, const Float3& weights) {
    return texture.at(map_coordinates(texture.map, triangle, {.weights = weights}).uv);
}

}  // namespace

class World::Filter final : public HitFilter {
public:
    Filter(const World& world, const Ray& ray, Sight sight, uint noise, bool skip_panes = false)
        : world_(world), ray_(ray), sight_(sight), noise_(noise), skip_panes_(skip_panes) {}

    bool accepts(const Hit& hit) override {
        const Instance& instance = world_.bodies_[hit.body].instance;
        const Paint& paint = world_.paints_[instance.material];
        const Material& material = *paint.material;
        if ((sight_ == Sight::kOpaque || sight_ == Sight::kOpaqueCamera) && !is_opaque(material)) return false;
        if ((sight_ == Sight::kCamera || sight_ == Sight::kOpaqueCamera) && !material.double_sided &&
            orient(instance, world_.triangle_of(hit), weights_of(hit), -ray_.direction).side < 0)
            return false;
        if (material.alpha_mode != AlphaMode::kOpaque &&
            world_.opacity(hit) <= unit_interval(scramble(scramble(noise_ + hit.body) + hit.triangle)))
            return false;
        if (!skip_panes_ || !paint.may_be_pane) return true;
        met_pane = true;
        return false;
    }

    bool met_pane = false;

private:
    const World& world_;
    const Ray& ray_;
    Sight sight_;
    uint noise_;
    bool skip_panes_;
};

World::World(const Scene& scene, const Snapshot& snapshot, const Double3& origin, float exposure)
    : unlit_glow_(1 / exposure) {
    for (const Material& material : scene.materials) {
        Paint& paint = paints_.emplace_back(Paint{.material = &material, .record = make_material_record(material)});
        if (is_layered(material)) paint.layers = make_layer_record(material);
        for (const TextureMap& map : material.maps) {
            // An occlusion map is a guess at what the paths find out.
            if (map.kind != kMapOcclusion) paint.textures.emplace_back(map, *scene.images[map.image]);
        }
        paint.may_be_pane = material.transmission > 0 && material.thickness == 0;
    }
    std::vector<RayScene::Body> traced;
    for (const Object& object : scene.objects) {
        if (!snapshot.nodes[object.node].visible || scene.meshes[object.mesh]->indices.empty()) continue;
        const Posed posed = pose(scene, snapshot, object);
        const Material& material = scene.materials[object.material];
        // Light meets both sides of every surface.
        const Instance instance{.world_from_object = to_affine(posed.world, origin),
                                .flags = instance_flags(*posed.mesh, material, posed.world) | kInstanceDoubleSided,
                                .material = object.material,
                                .layers = object.layers};
        bodies_.push_back({posed.mesh, instance});
        const bool holed = material.alpha_mode != AlphaMode::kOpaque || material.transmission > 0;
        traced.push_back({posed.mesh.get(), instance.world_from_object, holed || !material.double_sided, holed});
        has_glow_ = has_glow_ || material.unlit || largest(material.emissive) > 0;
    }
    rays_.emplace(traced);
}

Hit World::nearest(const Ray& ray, Sight sight, uint noise) const {
    Filter filter(*this, ray, sight, noise);
    return rays_->nearest(ray, filter);
}

bool World::blocked_by_opaque(const Ray& ray) const {
    Filter filter(*this, ray, Sight::kOpaque, 0);
    return rays_->blocked(ray, filter);
}

Float3 World::transmittance(const Ray& ray, uint noise) const {
    Filter filter(*this, ray, Sight::kAll, noise, true);
    if (rays_->blocked(ray, filter)) return {};
    Float3 share(1);
    if (!filter.met_pane) return share;
    Ray rest = ray;
    for (uint pane = 0; pane < kMostPanes && largest(share) > 0; ++pane) {
        const Hit hit = nearest(rest, Sight::kAll, noise);
        if (!hit) return share;
        const Point point = point_at(hit, -ray.direction);
        share *= Bsdf(point).straight_through();
        rest = {point.ray(ray.direction).origin, ray.direction};
        rest.far = ray.far - dot3(rest.origin - ray.origin, ray.direction);
    }
    return {};
}

Triangle World::triangle_of(const Hit& hit) const {
    const Mesh& mesh = *bodies_[hit.body].mesh;
    const auto corner = [&](std::size_t which) {
        const uint index = mesh.indices[std::size_t{hit.triangle} * 3 + which];
        const Vertex& vertex = mesh.vertices[index];
        return Corner{vertex.position, vertex.normal, vertex.uv,
                      vertex.tangent,  vertex.color,  mesh.second_uvs.empty() ? vertex.uv : mesh.second_uvs[index]};
    };
    return {corner(0), corner(1), corner(2)};
}

float World::opacity(const Hit& hit) const {
    const Instance& instance = bodies_[hit.body].instance;
    const Paint& paint = paints_[instance.material];
    const Material& material = *paint.material;
    if (material.alpha_mode == AlphaMode::kOpaque) return 1;
    const Triangle triangle = triangle_of(hit);
    float alpha = material.base_color.w * vertex_color(instance, triangle, weights_of(hit)).w;
    for (const Texture& texture : paint.textures) {
        if (texture.map.kind == kMapBaseColor) alpha *= texel_at(texture, triangle, weights_of(hit)).w;
    }
    if (material.alpha_mode == AlphaMode::kBlend) return alpha;
    return alpha >= material.alpha_cutoff ? 1 : 0;
}

Layering World::layering_at(const Paint& paint, const Instance& instance, const Triangle& triangle,
                            const Float3& weights, const Orientation& orientation) {
    const auto frame_of = [&](const MapRecord& map) {
        return tangent_frame(instance, triangle, weights, orientation, map);
    };
    Layering layering = untextured_layering(*paint.layers, orientation.normal);
    MapRecord tangent_map{.u_from_uv = {1, 0, 0}, .v_from_uv = {0, 1, 0}};
    for (const Texture& texture : paint.textures) {
        const uint kind = texture.map.kind;
        if (kind == kMapNormal || (kind == kMapAnisotropy && tangent_map.kind != kMapNormal)) tangent_map = texture.map;
        if (kind <= kMapEmissive) continue;
        const Float4 texel = texel_at(texture, triangle, weights);
        layering = with_layer_map(layering, *paint.layers, kind, texel);
        if (kind == kMapClearcoatNormal)
            layering.clearcoat_normal =
                mapped_normal(frame_of(texture.map), texel, paint.layers->clearcoat_normal_scale);
    }
    return layering.anisotropy > 0 ? with_tangent_frame(layering, frame_of(tangent_map)) : layering;
}

Point World::point_at(const Hit& hit, const Float3& outgoing) const {
    const Instance& instance = bodies_[hit.body].instance;
    const Paint& paint = paints_[instance.material];
    const Triangle triangle = triangle_of(hit);
    const Float3 weights = weights_of(hit);
    const Orientation orientation = orient(instance, triangle, weights, outgoing);

    Appearance appearance = untextured(paint.record, vertex_color(instance, triangle, weights), orientation.normal);
    for (const Texture& texture : paint.textures) {
        if (texture.map.kind > kMapEmissive) continue;
        const Float4 texel = texel_at(texture, triangle, weights);
        if (texture.map.kind == kMapNormal) {
            appearance.normal = mapped_normal(tangent_frame(instance, triangle, weights, orientation, texture.map),
                                              texel, paint.record.normal_scale);
        } else {
            appearance = with_map(appearance, paint.record, texture.map.kind, texel);
        }
    }

    const Float3 first = transform_point(instance.world_from_object, triangle.a.position, {});
    const Float3 extent = abs(first) + abs(orientation.edge_ab) + abs(orientation.edge_ac);
    Point point{.clearance = dot3(abs(orientation.geometric_normal), extent) * kClearanceAlongNormal +
                             largest(extent) * kClearanceAcross,
                .behind = orientation.side < 0,
                .material = paint.material};
    Surface& surface = point.surface;
    surface.position = first + (orientation.edge_ab * weights.y + orientation.edge_ac * weights.z);
    surface.outgoing = outgoing;
    surface.normal = facing_normal(appearance.normal, outgoing);
    surface.geometric_normal = orientation.geometric_normal;
    surface.base_color = xyz(appearance.base_color);
    surface.roughness = appearance.roughness;
    surface.metallic = appearance.metallic;
    surface.occlusion = 1;
    surface.layers = instance.layers;
    if (paint.layers) {
        point.layering = layering_at(paint, instance, triangle, weights, orientation);
        appearance.emissive *= glow_through_clearcoat(*point.layering, outgoing);
        if (point.behind && point.is_volume()) point.absorption = paint.layers->absorption;
    }
    if (!point.behind || paint.material->double_sided)
        point.emitted = paint.material->unlit ? surface.base_color * unlit_glow_ : appearance.emissive;
    return point;
}

}  // namespace twinlight::truth

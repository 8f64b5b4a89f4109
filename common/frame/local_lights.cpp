#include "common/frame/local_lights.h"

#include "common/frame/light_tree.h"
#include "common/layout/passes/light_clusters.h"
#include "common/math/functions.h"
#include "common/shading/rect_light.h"

namespace twinlight {
namespace {

/// glTF's floor on the width of a cone's edge, in cosines.
constexpr float kNarrowestConeEdge = 0.001f;

float cosine_of_degrees(float degrees) { return circle_point(degrees / 360).x; }

}  // namespace

LightRecord make_light_record(const Light& light, const Double3& origin) {
    LightRecord record{.position = Float3(light.position - origin),
                       .range_squared = light.range * light.range,
                       .intensity = light.color * light.intensity,
                       .layers = light.layers,
                       .direction = light.direction,
                       .inverse_range_squared = 1 / max(light.range * light.range, kTinySquare),
                       .type = kPointLight,
                       .shadow = kNoShadow};
    if (light.type == LightType::kSpot) {
        const float outer = cosine_of_degrees(light.outer_degrees);
        record.type = kSpotLight;
        record.shape =
            Float2(1, -outer) * (1 / max(cosine_of_degrees(light.inner_degrees) - outer, kNarrowestConeEdge));
    }
    if (light.type == LightType::kRect) {
        record.type = kRectLight;
        record.shape = light.size * (0.5f * inverse_root(norm_squared(width_axis(light.direction))));
    }
    return record;
}

ClusterGrid make_cluster_grid(Uint2 size, float stud) {
    const Float2 tiles(kClusterColumns, kClusterRows);
    const Float2 pixels(size);
    ClusterGrid grid{.tiles_per_pixel = {tiles.x / pixels.x, tiles.y / pixels.y},
                     .pixels_per_tile = {pixels.x / tiles.x, pixels.y / tiles.y},
                     .reach = kClusterReachStuds * stud};
    for (uint slice = 0; slice <= kAssignedSlices; ++slice) {
        grid.slice_depths[slice] = kNearestSliceStuds * stud *
                                   power(kFarthestSliceStuds / kNearestSliceStuds, to_real(slice) / kClusterSlices);
    }
    return grid;
}

void LocalLightPlanner::update(const Frame& frame) {
    std::vector<LightRecord> records;
    std::vector<Float4> spheres;
    records.reserve(frame.snapshot.lights.size());
    spheres.reserve(frame.snapshot.lights.size());
    shadowed_.clear();
    has_rects_ = has_shadowed_rects_ = false;
    for (uint i = 0; i < frame.snapshot.lights.size(); ++i) {
        const Light& light = frame.snapshot.lights[i];
        if (!light.visible) continue;
        LightRecord& record = records.emplace_back(make_light_record(light, frame.origin));
        spheres.emplace_back(record.position, light.range);
        has_rects_ = has_rects_ || record.type == kRectLight;
        if (!light.shadow) continue;
        has_shadowed_rects_ = has_shadowed_rects_ || record.type == kRectLight;
        record.shadow = static_cast<uint>(shadowed_.size());
        shadowed_.push_back(i);
    }
    if (tree_.id() == 0 || spheres != spheres_) {
        LightTree tree = build_light_tree(spheres);
        spheres_ = std::move(spheres);
        order_ = std::move(tree.order);
        tree_ = frame.table<LightNode>("light_tree", std::move(tree.nodes));
        frame.builder.count("light_tree_builds", 1);
    }
    std::vector<LightRecord> ordered;
    ordered.reserve(records.size());
    for (const uint index : order_) ordered.push_back(records[index]);
    lights_ = frame.table<LightRecord>("lights", std::move(ordered));
}

void LocalLightPlanner::plan(const Frame& frame, Lighting& lighting) {
    if (frame.lights_changed) update(frame);
    lighting.tables = tables_.plan(frame, has_rects_);
    if (has_rects_) lighting.features |= kLightingRects | (has_shadowed_rects_ ? 0 : kLightingRectsUnshadowed);
    LocalLights& local = lighting.local;
    local = {.lights = lights_,
             .tree = tree_,
             .grid = make_cluster_grid(frame.size, frame.scene.stud),
             .culling = frame.settings.light_culling == LightCulling::kNone ? kCullNothing : kCullByTree,
             .greatest_falloff = 1 / square(frame.studs(kLeastLightDistanceStuds))};
    if (frame.settings.light_culling != LightCulling::kClusters || !frame.is_perspective() || lights_.width == 0)
        return;

    const auto clusters =
        frame.buffer<R32Uint>("clusters", {kClusterCapacity, kClusters / kClusterCapacity + kClusters});
    frame.builder.add(LightClusters{.lights = lights_,
                                    .tree = tree_,
                                    .clusters = clusters,
                                    .grid = local.grid,
                                    .view = make_view(frame.lens, frame.origin, frame.scene.stud, 1)});
    local.clusters = clusters;
    local.culling = kCullByClusters;
}

}  // namespace twinlight

#include "common/frame/opaque.h"

#include "common/layout/passes/surfaces.h"
#include "common/layout/passes/visibility.h"

namespace twinlight {

OpaqueSurfaces OpaquePlanner::plan(const Frame& frame, const World& world) {
    if (membership_ != world.instances.membership) {
        membership_ = world.instances.membership;
        list_ = {};
        features_ = 0;
        for (uint i = 0; i < frame.scene.objects.size(); ++i) {
            const Material& material = frame.scene.materials[frame.scene.objects[i].material];
            if (!world.instances.placements[i].visible || !is_opaque(material)) continue;
            list_.add(frame, world, i, 0);
            if (is_layered(material)) features_ = kLightingLayers;
        }
        draws_ = list_.upload(frame, "opaque");
    }
    frame.builder.count("opaque_triangles", list_.triangles());

    const float far_depth = frame.is_perspective() ? 0 : far_depth_of(frame.lens, world.instances.bounds);
    const RasterView raster_view = make_raster_view(frame.view, far_depth);
    const auto visibility = frame.image<Rg32Uint>("visibility");
    frame.builder.add(Visibility{.raster = make_raster(frame, world, "opaque", {raster_view}, draws_),
                                 .geometry = world.instances.geometry,
                                 .materials = world.materials.buffers,
                                 .visibility = visibility,
                                 .features = list_.features()});

    const auto depth = frame.history<R32f>("depth", frame.size);
    const auto normals = frame.history<Rg32Uint>("normals", frame.size);
    const auto finish = frame.history<Rg32Uint>("finish", frame.size);
    const auto albedo = frame.image<Rgba16f>("albedo");
    const auto emission = frame.image<Rgba16f>("emission");
    const auto coats = features_ != 0 ? frame.image<Rgba32Uint>("coats") : Buffer<Rgba32Uint>();
    const auto body = features_ != 0 ? frame.image<Rgba32Uint>("body") : Buffer<Rgba32Uint>();
    const auto motion = frame.image<Rgba16f>("motion");
    const auto taps = static_cast<float>(frame.settings.texture_taps);
    frame.builder.add(Surfaces{.visibility = visibility,
                               .geometry = world.instances.geometry,
                               .materials = world.materials.buffers,
                               .depth = depth.current,
                               .normals = normals.current,
                               .albedo = albedo,
                               .finish = finish.current,
                               .emission = emission,
                               .coats = coats,
                               .body = body,
                               .motion = motion,
                               .view = frame.view,
                               .previous_view = frame.previous_view,
                               .raster_view = raster_view,
                               .far_depth = far_depth,
                               .texture_taps = taps,
                               .inverse_texture_taps = 1 / taps,
                               .features = features_});
    return {.gbuffer = {.depth = depth.current,
                        .normals = normals.current,
                        .albedo = albedo,
                        .finish = finish.current,
                        .emission = emission,
                        .coats = coats,
                        .body = body},
            .visibility = visibility,
            .motion = motion,
            .far_depth = far_depth,
            .lighting_features = features_,
            .previous_depth = depth.previous,
            .previous_normals = normals.previous,
            .previous_finish = finish.previous};
}

}  // namespace twinlight

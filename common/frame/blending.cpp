#include "common/frame/blending.h"

#include "common/layout/passes/backdrop.h"
#include "common/layout/passes/blend.h"
#include "common/shading/backdrop.h"

namespace twinlight {
namespace {

/// Down to a level that is two texels along the picture's longer side.
uint backdrop_levels(Uint2 size) { return max(static_cast<uint>(std::bit_width(max(size.x, size.y) - 1)), 1u); }

Buffer<Rgba16f> plan_backdrop(const Frame& frame, const Buffer<Rgba16f>& opaque, const ReadR32f& depth) {
    const uint levels = backdrop_levels(frame.size);
    const Int2 picture(frame.size);
    const auto backdrop =
        frame.buffer<Rgba16f>("backdrop", frame.size + Uint2(static_cast<uint>(backdrop_size(picture, 1).x), levels));
    for (uint level = 0; level < levels; ++level) {
        frame.builder.add(Backdrop{.opaque = opaque,
                                   .depth = depth,
                                   .backdrop = backdrop,
                                   .extent = Uint2(backdrop_size(picture, static_cast<int>(level))),
                                   .level = level,
                                   .stud = frame.scene.stud});
    }
    return backdrop;
}

}  // namespace

void BlendPlanner::list_objects(const Frame& frame, const World& world) {
    list_ = {};
    features_ = 0;
    for (uint i = 0; i < frame.scene.objects.size(); ++i) {
        const Material& material = frame.scene.materials[frame.scene.objects[i].material];
        if (!world.instances.placements[i].visible || is_opaque(material)) continue;
        list_.add(frame, world, i, 0);
        features_ |= (is_layered(material) ? kLightingLayers : 0) | (is_transmissive(material) ? kBlendTransmits : 0);
    }
    if (!list_.empty()) draws_ = list_.upload(frame, "blended");
}

Blended BlendPlanner::plan(const Frame& frame, const World& world, const OpaqueSurfaces& surfaces,
                           const Lighting& lighting, const Buffer<Rgba16f>& opaque) {
    if (membership_ != world.instances.membership) list_objects(frame, world);
    membership_ = world.instances.membership;
    if (list_.empty()) return {.color = opaque};
    frame.builder.count("blended_triangles", list_.triangles());

    const Blended blended{.color = frame.image<Rgba16f>("blended"), .coverage = frame.image<R32f>("coverage")};
    const auto taps = static_cast<float>(frame.settings.texture_taps);
    Blend pass{
        .raster = make_raster(frame, world, "blended", {make_raster_view(frame.view, surfaces.far_depth)}, draws_),
        .geometry = world.instances.geometry,
        .materials = world.materials.buffers,
        .lighting = lighting,
        .visibility = surfaces.visibility,
        .motion = surfaces.motion,
        .opaque = opaque,
        .color = blended.color,
        .coverage = blended.coverage,
        .previous_view = frame.previous_view,
        .far_depth = surfaces.far_depth,
        .texture_taps = taps,
        .inverse_texture_taps = 1 / taps,
        .backdrop_levels = backdrop_levels(frame.size),
        .triangle_count = static_cast<uint>(list_.triangles()),
        .features = (lighting.features & ~kLightingLayers) | features_};
    pass.lighting.features = pass.features & ~kBlendTransmits;
    if ((features_ & kBlendTransmits) != 0) pass.backdrop = plan_backdrop(frame, opaque, surfaces.gbuffer.depth);
    frame.builder.add(pass);
    return blended;
}

}  // namespace twinlight

#include "common/frame/output.h"

#include "common/layout/passes/accumulate.h"
#include "common/layout/passes/export_layers.h"
#include "common/math/real.h"

namespace twinlight {
namespace {

/// Of an odd width, the right eye loses its last column.
Uint2 extent_of(const Frame& frame, Uint2 size, uint eye) {
    return {eye == 0 ? frame.size.x : size.x - frame.size.x, size.y};
}

}  // namespace

Output::Output(const Frame& frame, Uint2 size, bool summed) : frame_(frame), size_(size) {
    if (summed) sum_ = frame.buffer<Rgba32f>("sum", size, Role::kHistory);
}

void Output::add(const Picture& picture, uint eye, uint earlier) {
    count_ = earlier + 1;
    if (sum_.id() == 0) {
        only_ = picture;
        return;
    }
    frame_.builder.add(Accumulate{.picture = picture,
                                  .sum = sum_,
                                  .extent = extent_of(frame_, size_, eye),
                                  .first_column = eye * frame_.size.x,
                                  .earlier = earlier});
}

void Output::finish(const DisplayMapping& mapping) {
    frame_.builder.add(ToneMap{.picture = only_,
                               .sum = sum_,
                               .output_color = frame_.buffer<Rgba16f>(std::string(kOutputBuffer), size_),
                               .display = frame_.buffer<Rgba8>(std::string(kDisplayBuffer), size_),
                               .mapping = mapping,
                               .inverse_count = 1 / to_real(count_)});
}

void plan_layers(const Frame& frame, const World& world, const OpaqueSurfaces& surfaces, Uint2 size, uint eye) {
    frame.builder.add(ExportLayers{.gbuffer = surfaces.gbuffer,
                                   .visibility = surfaces.visibility,
                                   .motion = surfaces.motion,
                                   .geometry = world.instances.geometry,
                                   .depth_layer = frame.buffer<R32f>(std::string(kDepthLayer), size),
                                   .normal_layer = frame.buffer<Rgba16f>(std::string(kNormalLayer), size),
                                   .albedo_layer = frame.buffer<Rgba16f>(std::string(kAlbedoLayer), size),
                                   .motion_layer = frame.buffer<Rg16f>(std::string(kMotionLayer), size),
                                   .id_layer = frame.buffer<Rg32Uint>(std::string(kIdLayer), size),
                                   .extent = extent_of(frame, size, eye),
                                   .first_column = eye * frame.size.x});
}

}  // namespace twinlight

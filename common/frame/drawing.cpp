#include "common/frame/drawing.h"

#include <algorithm>

namespace twinlight {

void DrawList::add(const Frame& frame, const World& world, uint object, uint view) {
    const MeshEntry& mesh = world.meshes.entries[frame.scene.objects[object].mesh];
    const auto count = static_cast<uint>(mesh.meshlets->meshlets.size());
    for (uint first = 0; first < count; first += kDrawMeshlets) {
        draws_.push_back({object, view, mesh.first_meshlet + first, std::min(count - first, kDrawMeshlets)});
    }
    triangles_ += mesh.meshlets->triangles.size();
    if ((world.instances.placements[object].flags & kInstanceMasked) != 0) features_ |= kRasterMasked;
}

Buffer<Draw> DrawList::upload(const Frame& frame, const std::string& name) const {
    return frame.table<Draw>(name + ".draws", draws_, Role::kPrivate);
}

Raster make_raster(const Frame& frame, const World& world, const std::string& name, std::vector<RasterView> views,
                   const Buffer<Draw>& draws) {
    return {.views = frame.table<RasterView>(name + ".views", std::move(views)),
            .draws = draws,
            .meshlets = world.meshes.meshlets,
            .meshlet_vertices = world.meshes.meshlet_vertices,
            .meshlet_triangles = world.meshes.meshlet_triangles};
}

}  // namespace twinlight

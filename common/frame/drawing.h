// Collects views and objects for a pass that rasterises.
#pragma once

#include "common/frame/instance_table.h"
#include "common/frame/material_table.h"

namespace twinlight {

/// All that there is to draw in a frame.
struct World {
    MeshTable& meshes;
    const MaterialTable& materials;
    const InstanceTable& instances;
};

class DrawList {
public:
    /// `view` counts the views that will be given to make_raster().
    void add(const Frame& frame, const World& world, uint object, uint view);

    bool empty() const { return draws_.empty(); }
    std::uint64_t triangles() const { return triangles_; }
    /// kRaster* bits for the pass.
    uint features() const { return features_; }

    /// Uploads the list as "`name`.draws".
    Buffer<Draw> upload(const Frame& frame, const std::string& name) const;

private:
    std::vector<Draw> draws_;
    std::uint64_t triangles_ = 0;
    uint features_ = 0;
};

/// Uploads the views as "`name`.views".
Raster make_raster(const Frame& frame, const World& world, const std::string& name, std::vector<RasterView> views,
                   const Buffer<Draw>& draws);

}  // namespace twinlight

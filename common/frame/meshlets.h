// Cuts a mesh into the small, compact groups of triangles that the rasteriser culls and draws.
#pragma once

#include "common/layout/raster.h"
#include "common/scene/assets.h"

namespace twinlight {

/// As in Raster, with offsets counted from this mesh's own lists.
struct MeshletSet {
    std::vector<Meshlet> meshlets;
    std::vector<uint> vertices;
    std::vector<Uint2> triangles;
};

MeshletSet build_meshlets(const Mesh& mesh);

}  // namespace twinlight

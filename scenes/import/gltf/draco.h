// KHR_draco_mesh_compression.
#pragma once

#include "scenes/import/gltf/accessor.h"

namespace twinlight::gltf {

struct DracoMesh {
    std::vector<uint> indices;  ///< Always a list of triangles.
    std::map<std::string_view, Accessor> attributes;
};

DracoMesh decode_draco(File& file, const DocumentField& primitive, const DocumentField& extension);

}  // namespace twinlight::gltf

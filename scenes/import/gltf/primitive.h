// A glTF primitive as a Mesh.
#pragma once

#include "scenes/import/gltf/file.h"

namespace twinlight::gltf {

/// The triangles and vertices that it declares, from the JSON alone. Points and lines have none, and get a warning.
Demand measure_primitive(const File& file, const DocumentField& primitive, Assembly& assembly);

/// Keeps the order of the triangles, and only the vertices that they use.
Mesh read_primitive(File& file, const DocumentField& primitive, Assembly& assembly);

/// The same for primitives that differ only in their materials.
std::string geometry_key(const DocumentField& primitive);

}  // namespace twinlight::gltf

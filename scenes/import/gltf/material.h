// A glTF material and its extensions as a Material.
#pragma once

#include "scenes/import/gltf/file.h"

namespace twinlight::gltf {

/// An absent field gives glTF's default material. Factors outside their range are held to it.
Material read_material(File& file, const DocumentField& material, Assembly& assembly);

}  // namespace twinlight::gltf

// Applies specialisation constants before a driver sees the shader.
#pragma once

#include <span>

#include "gpu/spirv.h"

namespace twinlight::vulkan {

/// Removes the branches and functions that `constants`, indexed by constant_id, rule out. Software drivers inline all
/// of those before they notice, which takes most of their time to compile.
Spirv specialise(const Spirv& module, std::span<const uint> constants);

}  // namespace twinlight::vulkan

// The compiled shaders that a GPU backend runs.
#pragma once

#include <cstdint>
#include <map>
#include <string>
#include <vector>

namespace twinlight {

using Spirv = std::vector<std::uint32_t>;

/// SPIR-V by pass name.
using ShaderSet = std::map<std::string, Spirv, std::less<>>;

/// The shaders that were compiled with this program.
const ShaderSet& built_in_shaders();

}  // namespace twinlight

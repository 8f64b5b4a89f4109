// Compiled shaders as one file, for a machine that has no compiler.
#pragma once

#include <filesystem>

#include "gpu/shader_set.h"

namespace twinlight {

void write_shader_file(const ShaderSet& shaders, const std::filesystem::path& path);

/// Throws InputError unless the file is whole and was made for this program's passes and their parameters.
ShaderSet read_shader_file(const std::filesystem::path& path);

std::uint64_t hash_shaders(const ShaderSet& shaders);

/// The passes whose shaders are not the built-in ones.
std::vector<std::string> edited_shaders(const ShaderSet& shaders);

}  // namespace twinlight

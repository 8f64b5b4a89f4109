// The shaders' sources, which the program carries, and folders of edited ones.
#pragma once

#include <filesystem>

#include "gpu/compiler/compile.h"

namespace twinlight {

/// Every file of gpu/shaders and every header of common/ that a shader can include, by path from the project's root.
const std::map<std::string, std::string_view>& built_in_sources();

/// A SourceReader for those.
std::optional<std::string> read_built_in_source(const std::string& path);

/// Where a folder of shaders keeps the file with that path from the project's root.
std::filesystem::path place_in(const std::filesystem::path& folder, std::string_view path);

/// Without a common/ in the folder, the built-in headers serve.
SourceReader folder_reader(const std::filesystem::path& folder);

/// The built-in shaders, with those compiled anew that have a source which `read` gives differently.
ShaderSet compile_edited_shaders(const SourceReader& read);

/// Writes gpu/shaders as the folder itself, and the shared headers under its common/. Overwrites no edited file.
void export_shaders(const std::filesystem::path& folder);

/// Throws InputError for a missing shader, one that no pass has, or an error in one.
ShaderSet compile_shader_folder(const std::filesystem::path& folder);

}  // namespace twinlight

// The two kinds of URI that a model may use. Errors are InputError with the cause alone.
#pragma once

#include <filesystem>
#include <string>

namespace twinlight::gltf {

bool is_data_uri(std::string_view uri);

/// The media type is ignored, since ours is told from the bytes.
std::string decode_data_uri(std::string_view uri);

/// Throws for a URL or an absolute path.
std::filesystem::path relative_path(std::string_view uri);

}  // namespace twinlight::gltf

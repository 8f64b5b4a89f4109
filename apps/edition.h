// What twinlight (edition_full.cpp) and twinlight-replay (edition_replay.cpp) do differently, besides compare/images.h.
#pragma once

#include <filesystem>

#include "common/scene/scene.h"
#include "compare/explain.h"
#include "gpu/shader_set.h"

namespace twinlight {

/// For commands that the user is to paste.
extern const std::string_view kProgramName;

/// Prints any warnings. A scene without a camera is framed to suit `size`.
Scene read_scene(const std::filesystem::path& path, std::optional<Uint2> size = {});

/// What --shaders names.
ShaderSet read_shaders(const std::filesystem::path& path);

/// A file of the shaders that --shaders names, or of the built-in ones if `shaders` is empty.
ShaderSource find_shader_source(const std::filesystem::path& shaders, const std::string& path);

}  // namespace twinlight

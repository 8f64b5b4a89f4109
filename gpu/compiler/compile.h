// GLSL to SPIR-V that keeps the exactness contract.
#pragma once

#include <functional>
#include <optional>

#include "gpu/shader_set.h"

namespace twinlight {

constexpr const char* kShaderFolder = "gpu/shaders/";
constexpr std::string_view kDiagnosticsShader = "gpu/shaders/lib/diagnostics.glsl";

/// The text of a file by its path from the project's root, such as "gpu/shaders/shade.comp" or "common/math/real.h".
using SourceReader = std::function<std::optional<std::string>(const std::string& path)>;

struct CompiledShader {
    Spirv spirv;
    std::map<std::string, std::string> sources;  ///< Every file that went into it, by path.
};

/// Compiles gpu/shaders/NAME.comp. A compile error or a breach of the contract throws InputError with file and line.
CompiledShader compile_shader(const std::string& name, const SourceReader& read);

}  // namespace twinlight

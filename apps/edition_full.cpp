#include <set>

#include "apps/edition.h"
#include "compare/progress.h"
#include "compare/shader_file.h"
#include "compare/shaders/folder.h"
#include "scenes/import/load.h"

namespace twinlight {

const std::string_view kProgramName = "twinlight";

Scene read_scene(const std::filesystem::path& path, std::optional<Uint2> size) {
    LoadedScene loaded = load_scene(path, size);
    std::set<std::string> told;
    for (const std::string& warning : loaded.warnings) {
        if (told.insert(warning).second) tell("warning: " + warning);
    }
    return std::move(loaded.scene);
}

ShaderSet read_shaders(const std::filesystem::path& path) {
    return std::filesystem::is_directory(path) ? compile_shader_folder(path) : read_shader_file(path);
}

ShaderSource find_shader_source(const std::filesystem::path& shaders, const std::string& path) {
    if (shaders.empty()) return {path, read_built_in_source(path).value_or("")};
    if (!std::filesystem::is_directory(shaders)) return {path, ""};
    return {place_in(shaders, path).string(), folder_reader(shaders)(path).value_or("")};
}

}  // namespace twinlight

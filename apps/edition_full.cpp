#include <set>

#include "apps/edition.h"
#include "compare/progress.h"
#include "compare/shader_file.h"
#include "compare/shaders/folder.h"
#include "scenes/import/load.h"

namespace twinlight {

const std::string_view kProgramName = "twinlight";

Scene read_scene(const std::filesystem::path& path) {
    LoadedScene loaded = load_scene(path);
    std::set<std::string> told;
    for (const std::string& warning : loaded.warnings) {
        if (told.insert(warning).second) tell("warning: " + warning);
    }
    return std::move(loaded.scene);
}

ShaderSet read_shaders(const std::filesystem::path& path) {
    return std::filesystem::is_directory(path) ? compile_shader_folder(path) : read_shader_file(path);
}

}  // namespace twinlight

#include "apps/edition.h"
#include "common/scene/bake_key.h"
#include "common/support/error.h"
#include "compare/progress.h"
#include "compare/shader_file.h"
#include "compare/texels.h"
#include "scenes/pack/pack.h"

namespace twinlight {

const std::string_view kProgramName = "twinlight-replay";

Scene read_scene(const std::filesystem::path& path, std::optional<Uint2> /*size*/) {
    if (extension_of(path) != ".twl")
        throw InputError(path.string() + ": twinlight-replay reads only packs; make one with `twinlight pack`");
    Scene scene = read_pack(path);
    for (const std::string& warning : stale_bake_warnings(scene)) tell("warning: " + warning);
    return scene;
}

ShaderSet read_shaders(const std::filesystem::path& path) {
    if (std::filesystem::is_directory(path))
        throw InputError(path.string() +
                         ": twinlight-replay has no compiler; give it the file that `twinlight shaders build` writes");
    return read_shader_file(path);
}

ShaderSource find_shader_source(const std::filesystem::path& /*shaders*/, const std::string& path) {
    return {path, ""};
}

}  // namespace twinlight

#include "scenes/pack/pack.h"

#include <fmt/core.h>

#include "apps/options.h"
#include "common/support/error.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

class Pack final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                     {"-o,--output", "FILE.twl", &output_, "The pack to write", true}} +
               scene_.flags();
    }

    int run() override {
        if (extension_of(output_) != ".twl") throw InputError(output_ + ": a pack's name must end in .twl");
        check_writable(output_);
        const Shot shot = scene_.load(path_, 1);
        write_pack(shot.scene, shot.settings.max_texture_size, output_);
        fmt::print("Wrote {} ({:.1f} MB)\n", output_, static_cast<double>(std::filesystem::file_size(output_)) / 1e6);
        return kExitDone;
    }

private:
    std::string path_;
    std::string output_;
    SceneOptions scene_;
};

const Registration<Pack> kPack("pack", "Write a scene and its settings as one file, which twinlight-replay reads");

}  // namespace
}  // namespace twinlight

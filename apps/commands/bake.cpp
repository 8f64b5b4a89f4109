#include "reference/truth/bake.h"

#include <fmt/core.h>

#include <set>

#include "apps/edition.h"
#include "apps/options.h"
#include "common/scene/bake_key.h"
#include "common/support/error.h"
#include "common/support/parallel.h"
#include "compare/progress.h"
#include "reference/truth/truth.h"
#include "scenes/files.h"
#include "scenes/import/volume_file.h"

namespace twinlight {
namespace {

void check_files(const Scene& scene) {
    if (scene.volumes.empty()) throw InputError("the scene has no [[volume]] to bake");
    std::set<std::filesystem::path> files;
    for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
        const std::string& file = scene.volumes[i].file;
        if (file.empty()) throw InputError(fmt::format("volume {} has no `file` to be baked into", i));
        check_writable(file);
        if (!files.insert(std::filesystem::weakly_canonical(file)).second)
            throw InputError(fmt::format("two volumes name the file {}", file));
    }
}

class BakeCommand final : public Command {
public:
    Flags flags() override {
        return {{"scene", "SCENE", &path_, "A scene file with [[volume]] tables", true},
                {"--spp", "N", &options_.samples, "Samples for each of a cell's six directions (256)"},
                {"--bounces", "N", &options_.bounces, "Bounces of indirect light (8)"},
                {"--threads", "N", &device_.threads, "Threads; 0 is one for each core"}};
    }

    int run() override {
        if (extension_of(path_) != ".toml")
            throw InputError(path_ + ": only a .toml scene file can be baked, since it names the volumes' files");
        check_sampling(options_.samples, options_.bounces);
        device_.check();
        with_threads(static_cast<int>(device_.threads), [&] { bake(read_scene(path_, std::nullopt)); });
        return kExitDone;
    }

private:
    void bake(const Scene& scene) {
        check_files(scene);
        const std::vector<std::uint64_t> keys = bake_keys(scene);
        for (std::size_t i = 0; i < scene.volumes.size(); ++i) {
            Volume volume = scene.volumes[i];
            const std::size_t cells = std::size_t{volume.cells_x} * volume.cells_y * volume.cells_z;
            Progress progress("cells baked", cells);
            options_.progress = [&](double done) { progress.update(done * static_cast<double>(cells)); };
            Bake baked = bake_volume(scene, volume, options_);
            volume.irradiance = std::move(baked.irradiance);
            write_volume_file(volume, keys[i]);
            tell(fmt::format("Wrote {}: {} cells, {} of them inside walls", volume.file, cells, baked.buried_cells));
        }
    }

    std::string path_;
    BakeOptions options_;
    DeviceOptions device_;
};

const Registration<BakeCommand> kBake("bake", "Trace a scene's irradiance volumes into the files that it names");

}  // namespace
}  // namespace twinlight

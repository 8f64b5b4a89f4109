#include "apps/edition.h"
#include "apps/options.h"
#include "viewer/viewer.h"

namespace twinlight {
namespace {

class ViewCommand final : public Command {
public:
    Flags flags() override {
        Flags all = Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true}} + scene_.flags() +
                    device_.flags();
        std::erase_if(all, [](const Flag& flag) { return flag.names == "--frames"; });
        return all;
    }

    int run() override {
        return device_.run([&] { return view(); });
    }

private:
    int view() const {
        ViewerOptions options{
            .title = path_ + " - Twinlight",
            .load_scene = [&] { return scene_.load(path_, 1).scene; },
            .find_source = [&](const std::string& path) { return find_shader_source(device_.shaders, path); },
            .renderer = device_.renderer_options()};
        if (!device_.shaders.empty()) options.load_shaders = [&] { return read_shaders(device_.shaders); };
        if (!scene_.size.empty()) options.size = parse_pair(scene_.size, 'x', "--size WxH");
        run_viewer(options);
        return kExitDone;
    }

    std::string path_;
    SceneOptions scene_;
    DeviceOptions device_;
};

const Registration<ViewCommand> kView("view", "Explore a scene, its buffers and its shaders in a window");

}  // namespace
}  // namespace twinlight

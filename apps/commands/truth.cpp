#include "reference/truth/truth.h"

#include <fmt/core.h>

#include "apps/options.h"
#include "common/support/parallel.h"
#include "compare/progress.h"
#include "compare/truth/accuracy.h"
#include "compare/truth/layers.h"

namespace twinlight {
namespace {

/// As for `render`, so that the two show the same moment.
constexpr uint kRenderedFrames = 16;

class TruthCommand final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                     {"-o,--output", "OUT", &output_, "An .exr with every layer, or a .png, .jpg or .raw", true},
                     {"--spp", "N", &options_.samples, "Samples for each pixel (64)"},
                     {"--bounces", "N", &options_.bounces, "Bounces of indirect light (8); 0 is direct light only"},
                     {"--report", "DIR", &report_, "Write a page with each real-time layer beside the truth"},
                     {"--json", "FILE", &json_, "Write each real-time layer's error"},
                     {"--clamp", "X", &clamp_, "Hold each sample's bounced light to X, which trades energy for noise"},
                     {"--seed", "N", &options_.seed, "Pictures with different seeds have independent noise"},
                     {"--pixel-centres", "", &pixel_centres_, "Send every ray through its pixel's centre"},
                     {"--light-only", "", &light_only_, "Leave out the layers of visibility, occlusion and depth"},
                     {"--threads", "N", &device_.threads, "Threads; 0 is one for each core"}} +
               scene_.flags();
    }

    int run() override {
        check_image_name(output_);
        check_sampling(options_.samples, options_.bounces);
        device_.check();
        check_writable(output_);
        if (!json_.empty()) check_writable(json_);
        if (!report_.empty()) check_writable(std::filesystem::path(report_) / "index.html");
        with_threads(static_cast<int>(device_.threads), [&] { trace(scene_.load(path_, kRenderedFrames)); });
        return kExitDone;
    }

private:
    void trace(const Shot& shot) {
        options_.size = shot.size;
        options_.time = shot.view(shot.frames - 1).time;
        options_.clamp = static_cast<float>(clamp_);
        options_.antialias = !pixel_centres_;
        const bool compares = !report_.empty() || !json_.empty();
        options_.surface_layers = !light_only_ && (compares || extension_of(output_) == ".exr");
        Progress progress("rows traced", shot.size.y);
        options_.progress = [&](double done) { progress.update(done * shot.size.y); };
        const Truth truth = trace_truth(shot.scene, options_);
        is_display_image(output_) ? write_image(output_, truth_display(truth))
                                  : write_image(output_, truth_layers(truth));
        tell("Wrote " + output_);
        if (!compares) return;
        const auto layers = measure_accuracy(shot, truth, options_.antialias);
        fmt::print("{}", format_accuracy(layers));
        accuracy_json(layers).write(json_);
        if (!report_.empty()) tell("Wrote " + write_accuracy_report(report_, path_, layers).string());
    }

    std::string path_;
    std::string output_;
    std::string report_;
    std::string json_;
    double clamp_ = 0;
    bool pixel_centres_ = false;
    bool light_only_ = false;
    TruthOptions options_;
    SceneOptions scene_;
    DeviceOptions device_;
};

const Registration<TruthCommand> kTruth("truth", "Path-trace the frame that render would save");

}  // namespace
}  // namespace twinlight

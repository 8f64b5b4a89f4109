#include "reference/truth/truth.h"

#include "apps/options.h"
#include "common/shading/color.h"
#include "compare/images.h"
#include "compare/progress.h"

namespace twinlight {
namespace {

class TruthCommand final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                     {"-o,--output", "OUT", &output_, "An .exr with every layer, or a .png or .jpg", true},
                     {"--spp", "N", &options_.samples, "Samples for each pixel (64)"},
                     {"--bounces", "N", &options_.bounces, "Bounces of indirect light (8); 0 is direct light only"}} +
               scene_.flags();
    }

    int run() override {
        check_image_name(output_);
        const Shot shot = scene_.load(path_, 1);
        options_.size = shot.size;
        options_.surface_layers = false;
        const Truth truth = trace_truth(shot.scene, options_);
        std::vector<Float4> picture;
        for (const Estimate& pixel : truth.color) {
            const Float3 c = tone_curve(pixel.mean);
            picture.emplace_back(is_display_image(output_) ? Float3(srgb_from_linear(c.x), srgb_from_linear(c.y), srgb_from_linear(c.z)) : pixel.mean, 1);
        }
        write_image(output_, float_texels(picture, truth.size));
        tell("Wrote " + output_);
        return kExitDone;
    }

private:
    std::string path_;
    std::string output_;
    TruthOptions options_;
    SceneOptions scene_;
};

const Registration<TruthCommand> kTruth("truth", "Path-trace a scene");

}  // namespace
}  // namespace twinlight

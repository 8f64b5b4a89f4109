#include "compare/explain.h"

#include <fmt/core.h>

#include "apps/edition.h"
#include "apps/options.h"
#include "common/support/error.h"
#include "compare/progress.h"

namespace twinlight {
namespace {

class Explain final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                     {"--frame", "N", &question_.frame, "The frame (the first that differs, else the last)"},
                     {"--pass", "NAME", &question_.pass, "The pass (the first that differs, else all over pixels)"},
                     {"--pixel", "X,Y", &pixel_, "The pixel (the first that differs, else the middle)"},
                     {"--item", "N", &question_.item, "The work item, counted row by row"},
                     {"--all", "", &all_, "Show every value of a long trace"},
                     {"--checked", "", &question_.checked, "Check every pass, and not only one that differs"},
                     {"--json", "FILE", &json_, "Write every value as JSON"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        if (!pixel_.empty() && question_.item) throw InputError("give --pixel or --item, not both");
        if (!pixel_.empty()) question_.pixel = parse_pair(pixel_, ',', "--pixel X,Y");
        if (const uint frames = scene_.frames.value_or(kMostFrames); question_.frame >= frames)
            throw InputError(fmt::format("--frame counts from 0, and must be less than {}", frames));
        if (device_.backend == "gpu") throw InputError("explain always runs the reference; leave out --backend gpu");
        try {
            return device_.run([&] { return explain(); });
        } catch (const DeviceError& error) {
            if (question_.checked) throw;
            tell(fmt::format("error: {}\nTrying again with checked shaders.", error.what()));
            question_.checked = true;
            device_.run([&] { return explain(); });
            return kExitDeviceFault;
        }
    }

private:
    int explain() const {
        const Shot shot = scene_.load(path_, kVerifiedFrames);
        if (shot.settings.math == MathMode::kNative)
            throw InputError("math = native is not exact, so there is nothing to explain");
        const auto gpu = device_.backend == "reference" ? nullptr : make_gpu_backend(device_.gpu_options());
        if (gpu) tell("Using " + gpu->device_name());
        const Explanation explanation = explain_shot(shot, gpu.get(), question_);
        const auto find_source = [&](const std::string& path) { return find_shader_source(device_.shaders, path); };
        fmt::print("{}", describe(explanation, find_source, all_ ? SIZE_MAX : kTraceRowsShown));
        if (gpu && explanation.clean()) fmt::print("\nThe backends agree on everything that these passes store.\n");
        to_json(explanation).write(json_);
        return explanation.clean() ? kExitDone : kExitDifferent;
    }

    std::string path_;
    std::string pixel_;
    std::string json_;
    bool all_ = false;
    Question question_;
    SceneOptions scene_;
    DeviceOptions device_;
};

const Registration<Explain> kExplain("explain", "Show a pixel's intermediate values on both backends, side by side");

}  // namespace
}  // namespace twinlight

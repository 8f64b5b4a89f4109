#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/edition.h"
#include "apps/sequence.h"
#include "common/frame/channels.h"
#include "common/support/error.h"
#include "common/support/hash.h"
#include "compare/dump.h"
#include "compare/image_queue.h"
#include "compare/lockstep.h"
#include "compare/progress.h"
#include "compare/shader_file.h"
#include "compare/watchdog.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

constexpr uint kDefaultFrames = 16;
constexpr uint kLayerView = 1;

/// A checked shader found something wrong with itself.
struct ShaderFailure {
    std::string message;
};

class Render final : public Command {
public:
    Flags flags() override {
        return Flags{
                   {"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                   {"-o,--output", "OUT", &output_, "An .exr, .png, .jpg or .raw; with #### in it, every frame", true},
                   {"--range", "A:B", &range_, "Save frames A to B, both included"},
                   {"--shard", "I/N", &shard_, "Save part I of N of the frames"},
                   {"--accumulate", "N", &accumulate_, "Converge each saved frame by itself, from N jittered ones"},
                   {"--layers", "", &layers_, "Add depth, normal, albedo, motion and ids to an .exr"},
                   {"--channel", "NAME", &channel_, fmt::format("What to show: {}", fmt::join(channel_names(), ", "))},
                   {"--dump", "DIR", &dump_, "Write each pass's parameters and buffers"},
                   {"--pass", "NAME", &dumped_pass_, "Dump only this pass"},
                   {"--frame", "N", &dumped_frame_, "Dump only this frame"},
                   {"--checked", "", &checked_, "Check the shaders' indices, loops and stored floats"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        check_flags();
        if (checked_) device_.backend = "gpu";
        return device_.run([&] {
            try {
                render();
            } catch (const ShaderFailure& failure) {
                tell(failure.message);
                return kExitDifferent;
            }
            return kExitDone;
        });
    }

private:
    void check_flags() const {
        check_image_name(output_);
        check_channel(channel_);
        if (accumulate_ && (*accumulate_ < 1 || *accumulate_ > kMostAccumulatedFrames))
            throw InputError(fmt::format("--accumulate must be from 1 to {}", kMostAccumulatedFrames));
        if (layers_ && extension_of(output_) != ".exr") throw InputError("only an .exr can hold --layers");
        if (dump_.empty() && (dumped_frame_ || !dumped_pass_.empty()))
            throw InputError("--pass and --frame narrow a --dump");
        if (checked_ && device_.backend == "reference")
            throw InputError("--checked checks shaders, which the reference does not use");
        if (checked_ && !dump_.empty())
            throw InputError("--dump records the shaders as they normally run; leave out --checked");
    }

    void render() {
        shot_ = scene_.load(path_, kDefaultFrames);
        shot_.channel = channel_;
        if (shot_.scene.recording && (accumulate_ || layers_))
            throw InputError("a capture holds finished frames, so it takes neither --accumulate nor --layers");
        Sequence sequence(output_, range_, shard_, shot_.frames, scene_.frames.value_or(kMostFrames));
        if (dumped_frame_ && (*dumped_frame_ >= sequence.end() || (accumulate_ && *dumped_frame_ < sequence.begin())))
            throw InputError(fmt::format("--frame {} is not among the frames that run", *dumped_frame_));
        if (sequence.begin() == sequence.end()) return tell("This shard has no frames.");

        // Native arithmetic depends on the device, so its frames are never taken for finished.
        if (sequence.is_numbered() && shot_.settings.math == MathMode::kExact) {
            const auto shaders =
                hash_shaders(device_.shaders.empty() ? built_in_shaders() : read_shaders(device_.shaders));
            sequence.identify(shot_, hash_values(shaders, accumulate_.value_or(0), layers_));
        }
        std::vector<uint> missing;
        for (uint frame = sequence.begin(); frame < sequence.end(); ++frame) {
            if (!sequence.is_finished(frame)) missing.push_back(frame);
        }
        if (!missing.empty()) check_writable(sequence.file(missing.front()));
        run_frames(sequence, missing);
        if (!dump_.empty() && dumped_ == 0)
            throw InputError(fmt::format("no pass named '{}' ran; `passes SCENE` lists them", dumped_pass_));
        tell(sequence.is_numbered() ? fmt::format("Wrote {} frames of {}; {} were already finished.", missing.size(),
                                                  output_, sequence.end() - sequence.begin() - missing.size())
                                    : "Wrote " + output_);
    }

    /// Those that are to be saved or looked into, and any that they build on.
    std::vector<uint> frames_to_run(const Sequence& sequence, const std::vector<uint>& missing) const {
        const bool inspecting = checked_ || !dump_.empty();
        if (!inspecting && (accumulate_ || missing.empty())) return missing;
        std::vector<uint> frames;
        const uint end = inspecting ? sequence.end() : missing.back() + 1;
        for (uint frame = accumulate_ ? sequence.begin() : 0; frame < end; ++frame) frames.push_back(frame);
        return frames;
    }

    void run_frames(const Sequence& sequence, const std::vector<uint>& missing) {
        const std::vector<uint> frames = frames_to_run(sequence, missing);
        if (frames.empty()) return;
        backend_ = device_.make_backend(shot_.settings);
        if (sequence.is_numbered() && !accumulate_ && !missing.empty() && missing.front() > 0)
            tell(fmt::format("Replaying frames 0 to {} unsaved, since later frames build on them.",
                             missing.front() - 1));

        ShotPlanner planner(shot_);
        ImageQueue files(device_.threads);
        const uint steps = accumulate_ ? accumulation_steps(shot_.settings, *accumulate_) : 1;
        Progress progress("frames rendered", frames.size());
        double steps_done = 0;
        for (const uint frame : frames) {
            FramePlan plan;
            for (uint step = 0; step < steps; ++step) {
                ViewRequest view = shot_.view(frame);
                view.accumulation = {accumulate_.value_or(0), step};
                plan = accumulate_ ? planner.plan(view) : planner.plan(frame);
                run_plan(plan, frame, step + 1 == steps);
                progress.update(++steps_done / steps);
            }
            if (!std::ranges::binary_search(missing, frame)) continue;
            std::vector<Layer> layers;
            layers.push_back({.texels = read(plan, is_display_image(output_) ? kDisplayBuffer : kOutputBuffer)});
            if (layers_) add_layers(planner, frame, layers);
            files.add(sequence.file(frame), std::move(layers), sequence.stamp(frame));
        }
        files.finish();
        backend_.reset();
    }

    /// Layers come from a view of their own, without jitter, which starts a frame earlier so that it knows the motion.
    void add_layers(ShotPlanner& planner, uint frame, std::vector<Layer>& layers) {
        FramePlan plan;
        for (const bool earlier : {true, false}) {
            const double time = shot_.view(earlier && frame > 0 ? frame - 1 : frame).time;
            plan = planner.plan({.id = kLayerView,
                                 .kind = ViewKind::kLayers,
                                 .size = shot_.size,
                                 .time = time,
                                 .reset_history = earlier});
            run_plan(plan, frame, false);
        }
        layers.push_back({"depth", read(plan, kDepthLayer), {"Z"}});
        layers.push_back({"normal", read(plan, kNormalLayer), {"X", "Y", "Z"}});
        layers.push_back({"albedo", read(plan, kAlbedoLayer), {"R", "G", "B"}});
        layers.push_back({"motion", read(plan, kMotionLayer), {"X", "Y"}});
        layers.push_back({"id", read(plan, kIdLayer), {"object", "material"}});
    }

    void run_plan(const FramePlan& plan, uint frame, bool may_dump) {
        const bool dumping = may_dump && !dump_.empty() && dumped_frame_.value_or(frame) == frame;
        // Edited shaders run pass by pass, so that a crash or a hang names the one at fault.
        if (!dumping && !checked_ && device_.shaders.empty()) {
            const Watch watch(*backend_, "a whole frame");
            backend_->run_frame(plan, Timing::kNone);
            return;
        }
        backend_->begin_frame(plan);
        for (const Pass& pass : plan.passes) {
            if (dumping && selects(dumped_pass_, pass)) {
                dump_pass(*backend_, plan, pass, fs::path(dump_) / fmt::format("{:04}", frame) / pass.name);
                ++dumped_;
            } else if (!checked_) {
                run_watched(*backend_, pass);
            } else if (const auto fault = run_checked(dynamic_cast<GpuBackend&>(*backend_), plan, pass)) {
                throw ShaderFailure{fmt::format("frame {}: {}", frame, *fault)};
            }
        }
    }

    Texels read(const FramePlan& plan, std::string_view buffer) {
        const Watch watch(*backend_, "a whole frame");
        return read_texels(*backend_, plan, plan.find(buffer));
    }

    std::string path_;
    std::string output_;
    std::string range_;
    std::string shard_;
    std::optional<uint> accumulate_;
    bool layers_ = false;
    std::string channel_;
    std::string dump_;
    std::string dumped_pass_;
    std::optional<uint> dumped_frame_;
    bool checked_ = false;
    SceneOptions scene_;
    DeviceOptions device_;

    Shot shot_;
    std::unique_ptr<Backend> backend_;
    uint dumped_ = 0;
};

const Registration<Render> kRender("render", "Render a picture or a sequence");

}  // namespace
}  // namespace twinlight

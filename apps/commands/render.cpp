#include <fmt/core.h>

#include <algorithm>

#include "apps/edition.h"
#include "apps/options.h"
#include "common/support/error.h"
#include "compare/dump.h"
#include "compare/golden.h"
#include "compare/images.h"
#include "compare/lockstep.h"
#include "compare/progress.h"
#include "compare/shader_file.h"
#include "compare/watchdog.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

constexpr uint kDefaultFrames = 16;
constexpr std::string_view kFrameMark = "####";

/// Frames from `begin` up to but not including `end`.
struct FrameRange {
    uint begin = 0;
    uint end = 0;
};

class Render final : public Command {
public:
    Flags flags() override {
        return Flags{
                   {"scene", "SCENE", &path_, "A scene file, a glTF file or a pack", true},
                   {"-o,--output", "OUT", &output_, "An .exr, .png, .jpg or .raw; with #### in it, every frame", true},
                   {"--range", "A:B", &range_, "Save frames A to B, both included"},
                   {"--shard", "I/N", &shard_, "Save part I of N of the frames"},
                   {"--channel", "NAME", &channel_, "Show a debug channel instead of the lit picture"},
                   {"--dump", "DIR", &dump_, "Write each pass's parameters and buffers"},
                   {"--pass", "NAME", &dumped_pass_, "Dump only this pass"},
                   {"--frame", "N", &dumped_frame_, "Dump only this frame"},
                   {"--checked", "", &checked_, "Check the shaders' indices, loops and stored floats"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        check_image_name(output_);
        if (dump_.empty() && (dumped_frame_ || !dumped_pass_.empty()))
            throw InputError("--pass and --frame narrow a --dump");
        if (checked_ && device_.backend == "reference")
            throw InputError("--checked checks shaders, which the reference does not use");
        if (checked_ && !dump_.empty())
            throw InputError("--dump records the shaders as they normally run; leave out --checked");
        if (checked_) device_.backend = "gpu";
        return device_.run([&] { return render(); });
    }

private:
    int render() {
        Shot shot = scene_.load(path_, kDefaultFrames);
        shot.channel = channel_;
        const FrameRange saved = frames_to_save(shot);
        if (dumped_frame_ >= saved.end)
            throw InputError(fmt::format("--frame {} is not among the frames that run", *dumped_frame_));
        if (saved.begin == saved.end) {
            tell("This shard has no frames.");
            return kExitDone;
        }
        const auto backend = device_.make_backend(shot.settings);
        if (is_sequence() && saved.begin > 0)
            tell(fmt::format("Replaying frames 0 to {} unsaved, since later frames build on them.", saved.begin - 1));

        ShotPlanner planner(shot);
        Progress progress("frames rendered", saved.end);
        std::uint64_t history =
            hash_shaders(device_.shaders.empty() ? built_in_shaders() : read_shaders(device_.shaders));
        for (uint frame = 0; frame < saved.end; ++frame) {
            const FramePlan plan = planner.plan(frame);
            if (!run_frame(*backend, plan, frame)) return kExitDifferent;
            // Native arithmetic depends on the device, so its frames are never taken for finished.
            if (is_sequence() && shot.settings.math == MathMode::kExact)
                stamp_ = fmt::format("{:016x}", history = hash_plan(plan, history));
            if (frame >= saved.begin) save(*backend, plan, frame);
            progress.update(frame + 1);
        }
        if (!dump_.empty() && dumped_ == 0)
            throw InputError(fmt::format("no pass named '{}' ran; `passes SCENE` lists them", dumped_pass_));
        tell(is_sequence() ? fmt::format("Wrote {} frames of {}; {} were already finished.",
                                         saved.end - saved.begin - kept_, output_, kept_)
                           : "Wrote " + output_);
        return kExitDone;
    }

    bool is_sequence() const { return output_.find(kFrameMark) != std::string::npos; }

    FrameRange frames_to_save(const Shot& shot) const {
        FrameRange range{is_sequence() ? 0 : shot.frames - 1, shot.frames};
        if (!range_.empty()) {
            const Uint2 ends = parse_pair(range_, ':', "--range A:B");
            if (ends.x > ends.y || ends.y >= scene_.frames.value_or(kMostFrames))
                throw InputError(fmt::format("--range {}: A must be at most B, and B less than {}", range_,
                                             scene_.frames.value_or(kMostFrames)));
            range = {ends.x, ends.y + 1};
        }
        if (!is_sequence() && (range.end - range.begin > 1 || !shard_.empty()))
            throw InputError(fmt::format("{} has no {} for the frame numbers", output_, kFrameMark));
        const Shard shard = parse_shard(shard_);
        const auto boundary = [&](std::uint64_t part) {
            return range.begin + static_cast<uint>(part * (range.end - range.begin) / shard.count);
        };
        return {boundary(shard.index), boundary(shard.index + 1)};
    }

    /// False if a checked shader found a fault.
    bool run_frame(Backend& backend, const FramePlan& plan, uint frame) {
        backend.begin_frame(plan);
        for (const Pass& pass : plan.passes) {
            if (!dump_.empty() && dumped_frame_.value_or(frame) == frame && selects(dumped_pass_, pass)) {
                dump_pass(backend, plan, pass, fs::path(dump_) / fmt::format("{:04}", frame) / pass.name);
                ++dumped_;
            } else if (!checked_) {
                run_watched(backend, pass);
            } else if (const auto fault = run_checked(dynamic_cast<GpuBackend&>(backend), plan, pass)) {
                tell(fmt::format("frame {}: {}", frame, *fault));
                return false;
            }
        }
        return true;
    }

    /// A file whose stamp shows that it came from the same plans and shaders is finished, and is left alone.
    void save(Backend& backend, const FramePlan& plan, uint frame) {
        std::string file = output_;
        if (is_sequence()) {
            const std::size_t end = file.rfind(kFrameMark) + kFrameMark.size();
            const std::size_t begin = file.find_last_not_of('#', end - 1) + 1;
            file.replace(begin, end - begin, fmt::format("{:0{}}", frame, end - begin));
        }
        if (!stamp_.empty() && read_stamp(file) == stamp_) {
            ++kept_;
            return;
        }
        write_image(file,
                    read_texels(backend, plan, plan.find(is_display_image(file) ? kDisplayBuffer : kOutputBuffer)),
                    stamp_);
    }

    std::string path_;
    std::string output_;
    std::string range_;
    std::string shard_;
    std::string channel_;
    std::string dump_;
    std::string dumped_pass_;
    std::optional<uint> dumped_frame_;
    bool checked_ = false;
    SceneOptions scene_;
    DeviceOptions device_;

    std::string stamp_;
    uint kept_ = 0;
    uint dumped_ = 0;
};

const Registration<Render> kRender("render", "Render a picture or a sequence");

}  // namespace
}  // namespace twinlight

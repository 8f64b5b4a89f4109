#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/edition.h"
#include "apps/options.h"
#include "common/support/error.h"
#include "common/support/parallel.h"
#include "compare/images.h"
#include "compare/progress.h"
#include "compare/random_scene.h"
#include "compare/report.h"
#include "compare/shader_file.h"
#include "compare/verdict.h"
#include "compare/watchdog.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

void print(const Verdict& verdict) {
    const bool brief = verdict.message.find('\n') == std::string::npos && verdict.exit_status == 0;
    fmt::print("{}: {}{}\n", verdict.scene, verdict.status,
               brief ? ", " + verdict.message : '\n' + indented(verdict.message));
    std::fflush(stdout);
}

class Verify final : public Command {
public:
    Flags flags() override {
        return Flags{{"scenes", "SCENE...", &paths_, "Scene files, glTF files or packs"},
                     {"--random", "A:B", &random_, "Also verify the scenes random:A to random:B, both included"},
                     {"--goldens", "DIR", &goldens_, "Also check the hashes stored in this folder"},
                     {"--update", "", &update_, "Rewrite the goldens of the scenes on which the backends agree"},
                     {"--repeat", "N", &lockstep_.repeat, "Run each GPU pass N times, to expose races"},
                     {"--checked", "", &lockstep_.checked, "Check the shaders' indices, loops and stored floats"},
                     {"--shard", "I/N", &shard_, "Verify every Nth scene, starting with number I"},
                     {"--report", "DIR", &report_, "Write an HTML report"},
                     {"--junit", "FILE", &junit_, "Write the results as JUnit XML"},
                     {"--json", "FILE", &json_, "Write the results as JSON"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        check_flags();
        choose_scenes();
        const auto fault_verdict = [&](std::size_t index, const Outcome& outcome) {
            return error_verdict(paths_[index], kExitDeviceFault, outcome.fault, outcome.pass);
        };
        const auto outcomes = supervise(
            paths_.size(), device_.timeout_s, [&](std::size_t index) { return verify_and_print(index).to_parts(); },
            [&](std::size_t index, const Outcome& outcome) { print(fault_verdict(index, outcome)); });
        std::vector<Verdict> verdicts;
        for (const Outcome& outcome : outcomes)
            verdicts.push_back(outcome.fault.empty() ? Verdict::from_parts(outcome.answer)
                                                     : fault_verdict(verdicts.size(), outcome));
        if (verdicts.size() > 1)
            fmt::print("{} of {} scenes identical\n", std::ranges::count(verdicts, 0, &Verdict::exit_status),
                       verdicts.size());
        const int status = std::ranges::max(verdicts, {}, &Verdict::exit_status).exit_status;
        return std::max(status, run_reporting_errors([&] { return write_results(verdicts); }));
    }

private:
    void check_flags() const {
        device_.check();
        if (!device_.backend.empty() && goldens_.empty())
            throw InputError("with --backend and no --goldens there would be nothing to compare with");
        if (update_ && goldens_.empty()) throw InputError("--update needs --goldens");
        if (update_ && !device_.backend.empty())
            throw InputError("--update runs both backends, so it takes no --backend");
        if (update_ && !has_image_library()) throw InputError("--update writes pictures, so it needs twinlight");
        if (lockstep_.repeat == 0) throw InputError("--repeat must be at least 1");
        if (lockstep_.repeat > 1 && !device_.backend.empty())
            throw InputError("--repeat compares each run with the reference, so it takes no --backend");
        if (lockstep_.checked && device_.backend == "reference")
            throw InputError("--checked checks shaders, which the reference does not use");
    }

    void choose_scenes() {
        add_random_scenes(random_, paths_);
        if (paths_.empty()) throw InputError("there is no scene to verify");
        std::map<fs::path, std::string> owners;
        for (const std::string& path : update_ ? paths_ : std::vector<std::string>()) {
            const auto& [golden, owner] = *owners.emplace(golden_path(goldens_, path), path).first;
            if (owner != path)
                throw InputError(fmt::format("{} and {} would both write {}", owner, path, golden.string()));
        }
        const Shard shard = parse_shard(shard_);
        std::vector<std::string> chosen;
        for (std::size_t index = shard.index; index < paths_.size(); index += shard.count)
            chosen.push_back(paths_[index]);
        if (chosen.empty())
            throw InputError(
                fmt::format("--shard {} of {} scenes is empty, so it would verify nothing", shard_, paths_.size()));
        paths_ = std::move(chosen);
    }

    Verdict verify_and_print(std::size_t index) {
        Verdict verdict;
        try {
            with_threads(static_cast<int>(device_.threads), [&] { verdict = verify(index); });
        } catch (const std::exception&) {
            const Failure failure = current_failure();
            verdict = error_verdict(paths_[index], failure.status, failure.message);
            // The next scene gets a device that has not been lost.
            if (failure.status == kExitDeviceFault) gpu_.reset();
        }
        print(verdict);
        // Closing the device saves its compiled pipelines for the next run.
        if (index + 1 == paths_.size()) gpu_.reset();
        return verdict;
    }

    Verdict verify(std::size_t index) {
        const std::string& path = paths_[index];
        const Shot shot = scene_.load(path, kVerifiedFrames);
        if (shot.settings.math == MathMode::kNative)
            throw InputError("math = native is not exact, so it cannot be verified");
        if (!gpu_ && device_.backend != "reference") open_device();
        return judge(path, shot,
                     {.reference = device_.backend != "gpu",
                      .device = gpu_.get(),
                      .edited_shaders = edited_,
                      .lockstep = lockstep_,
                      .golden = goldens_.empty() ? fs::path() : golden_path(goldens_, path),
                      .update = update_,
                      .may_be_blank = path.starts_with(kRandomScenePrefix),
                      .images = report_.empty()
                                    ? fs::path()
                                    : fs::path(report_) / fmt::format("{}-{}", index, fs::path(path).stem().string()),
                      .with_views = !report_.empty(),
                      .explain_command = explain_command(path)});
    }

    void open_device() {
        const GpuOptions options = device_.gpu_options();
        gpu_ = make_gpu_backend(options);
        tell("Using " + gpu_->device_name());
        if (!options.shaders) return;
        edited_ = edited_shaders(*options.shaders);
        tell(edited_.empty() ? "The shaders in " + device_.shaders + " are the same as the built-in ones."
                             : fmt::format("Edited shaders: {}", fmt::join(edited_, ", ")));
    }

    std::string explain_command(const std::string& path) const {
        std::string command =
            fmt::format("{} explain {}", kProgramName, shell_quoted(path.starts_with('-') ? "./" + path : path));
        const auto add = [&](std::string_view flag, const std::string& value) {
            if (!value.empty()) command += fmt::format(" {} {}", flag, shell_quoted(value));
        };
        add("--size", scene_.size);
        if (lockstep_.checked) command += " --checked";
        add("--profile", scene_.profile);
        for (const std::string& setting : scene_.settings) add("--set", setting);
        add("--device", device_.device);
        add("--shaders", device_.shaders);
        return command;
    }

    int write_results(const std::vector<Verdict>& verdicts) const {
        to_json(verdicts).write(json_);
        if (!junit_.empty()) write_file(junit_, to_junit(verdicts));
        if (report_.empty()) return kExitDone;
        std::vector<ReportSection> sections;
        for (const Verdict& verdict : verdicts)
            sections.push_back(
                {verdict.scene, verdict.status, verdict.exit_status == 0, verdict.message, verdict.views});
        fmt::print("Report: {}\n", write_report(report_, "twinlight verify", sections).string());
        return kExitDone;
    }

    std::vector<std::string> paths_;
    std::string random_;
    std::string goldens_;
    bool update_ = false;
    LockstepOptions lockstep_;
    std::string shard_;
    std::string report_;
    std::string junit_;
    std::string json_;
    SceneOptions scene_;
    DeviceOptions device_;
    std::unique_ptr<GpuBackend> gpu_;
    std::vector<std::string> edited_;
};

const Registration<Verify> kVerify("verify", "Compare the backends, and goldens, after every pass");

}  // namespace
}  // namespace twinlight

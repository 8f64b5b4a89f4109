#include <fmt/format.h>
#include <fmt/ranges.h>
#include <fnmatch.h>

#include <algorithm>
#include <numeric>

#include "apps/options.h"
#include "common/support/error.h"
#include "common/support/parallel.h"
#include "compare/dump.h"
#include "compare/json.h"
#include "compare/progress.h"
#include "compare/rehearsal.h"
#include "compare/shaders/folder.h"
#include "compare/shaders/mutants.h"
#include "compare/verify.h"
#include "compare/watchdog.h"

namespace twinlight {
namespace {

struct Trial {
    Mutant mutant;
    ShaderSet edited;  ///< Only the shaders that it changes: none, if it is in code that nothing calls.

    bool caught = false;
    std::string scene;
    std::vector<std::string> blamed;
    bool gate_caught = false;

    std::vector<std::string> kinds() const {
        std::vector<std::string> names;
        for (const auto& [name, spirv] : edited) names.push_back(name);
        return names;
    }

    bool blamed_rightly() const {
        return !blamed.empty() && std::ranges::all_of(blamed, [&](const std::string& pass) {
            return edited.contains(find_pass_type(pass).name);
        });
    }

    const char* status() const {
        return edited.empty() ? "equivalent" : !caught ? "survived" : blamed_rightly() ? "caught" : "misblamed";
    }
};

std::string on_one_line(std::string code) {
    std::ranges::replace(code, '\n', ' ');
    return '`' + code + '`';
}

class Mutate final : public Command {
public:
    Flags flags() override {
        return Flags{{"scenes", "SCENE...", &paths_, "The scenes that should catch the faults"},
                     {"--random", "A:B", &random_, "Also use the scenes random:A to random:B"},
                     {"--count", "N", &count_, "How many faults to draw (20)"},
                     {"--seed", "N", &seed_, "Which draw (0)"},
                     {"--only", "PATTERN...", &only_, "Draw only faults with such names, like 'shade.comp:*:index'"},
                     {"--shard", "I/N", &shard_, "Try every Nth of the draw, starting with number I"},
                     {"--picture-gate", "", &picture_gate_, "Also count what a threshold on the last picture catches"},
                     {"--json", "FILE", &json_, "Write each fault's fate as JSON"}} +
               scene_.flags() + device_.flags();
    }

    int run() override {
        device_.check();
        if (!device_.backend.empty() || !device_.shaders.empty() || device_.timeout_s == 0)
            throw InputError(
                "mutate watches its own shaders on both backends: it takes no --backend, --shaders or --timeout 0");
        add_random_scenes(random_, paths_);
        if (paths_.empty()) throw InputError("there is no scene to catch anything");
        draw();
        with_threads(1, [&] {
            for (const std::string& path : paths_) rehearsals_.emplace_back(scene_.load(path, kVerifiedFrames));
        });
        if (const int status = device_.run([&] { return check_unmutated(); }); status != kExitDone) return status;
        run_trials();
        return report();
    }

private:
    void draw() {
        const Shard shard = parse_shard(shard_);
        Progress progress("faults compiled", count_);
        uint drawn = 0;
        for (const Mutant& mutant : shuffled_mutants(seed_)) {
            if (drawn == count_) break;
            const auto matches = [&](const std::string& pattern) {
                return fnmatch(pattern.c_str(), mutant.name.c_str(), 0) == 0;
            };
            if (!only_.empty() && std::ranges::none_of(only_, matches)) continue;
            try {
                ShaderSet shaders = compile_edited_shaders(mutant.reader());
                std::erase_if(shaders,
                              [](const auto& shader) { return shader.second == built_in_shaders().at(shader.first); });
                if (drawn++ % shard.count == shard.index) trials_.push_back({mutant, std::move(shaders)});
            } catch (const InputError&) {
                continue;  // The compiler catches this one, so it is no test of the scenes.
            }
            progress.update(drawn);
        }
        if (trials_.empty()) throw InputError("no fault was drawn");
        // Neighbours then keep each other's unchanged pipelines.
        std::ranges::sort(trials_, {},
                          [](const Trial& trial) { return std::pair(trial.mutant.path, trial.mutant.offset); });
    }

    /// A scene that fails anyway would seem to catch everything.
    int check_unmutated() const {
        const auto gpu = make_gpu_backend(device_.gpu_options());
        tell("Using " + gpu->device_name());
        std::set<std::string> kinds;
        for (const Trial& trial : trials_) {
            for (const std::string& kind : trial.kinds()) kinds.insert(kind);
        }
        for (std::size_t scene = 0; scene < paths_.size(); ++scene) {
            if (const auto departure = rehearsals_[scene].try_passes(*gpu, {kinds.begin(), kinds.end()})) {
                tell(fmt::format("{} fails in {} with no fault planted", paths_[scene], departure->pass));
                return kExitDifferent;
            }
        }
        return kExitDone;
    }

    /// Each trial is two jobs, so that a crash in the picture gate is not taken for one in `verify`.
    void run_trials() {
        std::vector<std::size_t> jobs(2 * trials_.size());
        std::iota(jobs.begin(), jobs.end(), 0);
        // A stray write can bring down a later job, so a crash counts only if it happens again.
        for (const bool last_try : {false, true}) {
            const auto outcomes =
                supervise(jobs.size(), device_.timeout_s, [&](std::size_t index) { return run_job(jobs[index]); });
            std::vector<std::size_t> crashed;
            for (std::size_t index = 0; index < jobs.size(); ++index) {
                if (outcomes[index].fault.empty() || last_try) {
                    record(jobs[index], outcomes[index]);
                } else {
                    crashed.push_back(jobs[index]);
                }
            }
            jobs = std::move(crashed);
        }
    }

    void record(std::size_t job, const Outcome& outcome) {
        Trial& trial = trials_[job / 2];
        const bool found = !outcome.fault.empty() || !outcome.answer.empty();
        (job % 2 == 0 ? trial.caught : trial.gate_caught) = found;
        if (job % 2 == 1 || !found) return;
        trial.scene = outcome.fault.empty() ? outcome.answer.front() : outcome.fault;
        if (outcome.fault.empty()) trial.blamed.assign(outcome.answer.begin() + 1, outcome.answer.end());
        if (!outcome.pass.empty()) trial.blamed = {outcome.pass};
    }

    /// The scene that caught the fault and then the passes that were blamed, or nothing.
    std::vector<std::string> run_job(std::size_t job) {
        Trial& trial = trials_[job / 2];
        const bool gate = job % 2 == 1;
        if (trial.edited.empty() || (gate && (!picture_gate_ || survivor_ == &trial))) return {};
        if (!gate) tell(fmt::format("{} of {}: {}", job / 2 + 1, trials_.size(), trial.mutant.name));
        ShaderSet shaders = trial.edited;
        shaders.insert(built_in_shaders().begin(), built_in_shaders().end());
        if (!gpu_) gpu_ = make_gpu_backend(device_.gpu_options());
        gpu_->use_shaders(std::make_shared<const ShaderSet>(std::move(shaders)));
        for (std::size_t scene = 0; scene < paths_.size(); ++scene) {
            auto found = try_scene(rehearsals_[scene], trial, gate);
            if (!found) continue;
            found->insert(found->begin(), paths_[scene]);
            return *found;
        }
        survivor_ = &trial;
        return {};
    }

    /// The rehearsal finds a scene worth the time; it is then the real verifier that has to catch and to blame.
    std::optional<std::vector<std::string>> try_scene(const Rehearsal& rehearsal, const Trial& trial, bool gate) const {
        const auto departure = rehearsal.try_passes(*gpu_, trial.kinds());
        if (!departure) return std::nullopt;
        const std::vector suspect = {departure->pass};
        if (departure->device_fault) return suspect;
        try {
            if (gate) return rehearsal.fails_picture_gate(*gpu_) ? std::optional(suspect) : std::nullopt;
            Shot shot = rehearsal.shot();
            shot.frames = departure->frame + 1;
            const Findings findings = verify_shot(shot, true, gpu_.get());
            return findings.faulty_passes.empty() ? std::nullopt : std::optional(findings.faulty_passes);
        } catch (const DeviceError&) {
            return suspect;
        }
    }

    int report() const {
        std::map<std::string_view, std::size_t> counts;
        std::vector<Json> entries;
        for (const Trial& trial : trials_) {
            const Mutant& mutant = trial.mutant;
            ++counts[trial.status()];
            fmt::print("{:10} {}  {} -> {}{}\n", trial.status(), mutant.name, on_one_line(mutant.before),
                       on_one_line(mutant.after),
                       trial.caught ? fmt::format("  by {}, in {}", trial.scene, fmt::join(trial.blamed, ", ")) : "");
            entries.push_back(Json::object({{"name", mutant.name},
                                            {"before", mutant.before},
                                            {"after", mutant.after},
                                            {"status", trial.status()},
                                            {"scene", trial.scene},
                                            {"faulty_passes", Json::strings(trial.blamed)},
                                            {"picture_gate", picture_gate_ ? Json(trial.gate_caught) : Json()}}));
        }
        const std::size_t real = trials_.size() - counts["equivalent"];
        fmt::print("{} of {} faults caught, {} of them blamed on an innocent pass; {} more compile to the same code\n",
                   real - counts["survived"], real, counts["misblamed"], counts["equivalent"]);
        if (picture_gate_)
            fmt::print("the picture gate catches {}\n", std::ranges::count(trials_, true, &Trial::gate_caught));
        Json::object({{"seed", seed_}, {"mutants", Json::array(entries)}}).write(json_);
        return counts["caught"] == real ? kExitDone : kExitDifferent;
    }

    std::vector<std::string> paths_;
    std::string random_;
    uint count_ = 20;
    uint seed_ = 0;
    std::vector<std::string> only_;
    std::string shard_;
    bool picture_gate_ = false;
    std::string json_;
    SceneOptions scene_;
    DeviceOptions device_;

    std::vector<Rehearsal> rehearsals_;
    std::vector<Trial> trials_;
    // These two live in the watched process.
    std::unique_ptr<GpuBackend> gpu_;
    const Trial* survivor_ = nullptr;
};

const Registration<Mutate> kMutate("mutate",
                                   "Plant faults in the shaders, one at a time, and count those that scenes catch");

}  // namespace
}  // namespace twinlight

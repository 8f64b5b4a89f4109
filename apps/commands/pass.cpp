#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>

#include "apps/options.h"
#include "common/support/error.h"
#include "compare/dump.h"
#include "compare/images.h"
#include "compare/lockstep.h"
#include "compare/progress.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;
using Files = std::map<std::string, fs::path>;

/// Files by the full name of their field. A nested field, such as "gbuffer.depth", also answers to its last part.
Files assign_files(const PassType& type, const std::vector<std::string>& assignments, Access excluded,
                   std::string_view flag) {
    std::vector<std::string> known;
    for (const Field& field : type.parameters().fields) {
        if (field.kind == Field::Kind::kBuffer && field.access != excluded) known.push_back(field.name);
    }
    Files files;
    for (const std::string& text : assignments) {
        const Override given = parse_assignment(text, fmt::format("{} BUFFER=FILE", flag));
        const auto is_short_for = [&](const std::string& name) { return name.ends_with('.' + given.key); };
        auto found = std::ranges::find(known, given.key);
        if (found == known.end() && std::ranges::count_if(known, is_short_for) == 1)
            found = std::ranges::find_if(known, is_short_for);
        if (found == known.end())
            throw InputError(
                fmt::format("{} of {} takes {}, and not '{}'", flag, type.name, fmt::join(known, ", "), given.key));
        if (!files.emplace(*found, given.value).second)
            throw InputError(fmt::format("{} names '{}' twice", flag, *found));
    }
    return files;
}

class RunPass final : public Command {
public:
    Flags flags() override {
        return Flags{{"name", "NAME", &name_, "The kind of pass; see `passes`", true},
                     {"--params", "FILE.json", &parameters_, "Its parameters, as `render --dump` writes them", true},
                     {"--in", "BUFFER=FILE...", &inputs_, "Inputs; the rest come from in/ beside the parameters"},
                     {"--out", "BUFFER=FILE...", &outputs_, "Outputs to save", true}} +
               device_.flags();
    }

    int run() override {
        const PassType& type = find_pass_type(name_);
        const Files inputs = assign_files(type, inputs_, Access::kWrite, "--in");
        const Files outputs = assign_files(type, outputs_, Access::kRead, "--out");
        for (const auto& [field, file] : outputs) check_image_name(file);
        return device_.run([&] { return run_plan(plan_from_files(type, parameters_, inputs), outputs); });
    }

private:
    int run_plan(const FramePlan& plan, const Files& outputs) const {
        for (const auto& [field, file] : outputs) {
            if (plan.find(field) == 0)
                throw InputError(fmt::format("'{}' is null in {}, so the pass does not write it", field, parameters_));
        }
        const auto backend = device_.make_backend({});
        // Files from elsewhere can hold anything, so shaders run checked.
        auto* const gpu = dynamic_cast<GpuBackend*>(backend.get());
        Lockstep lockstep(gpu != nullptr ? nullptr : backend.get(), gpu, {.checked = true});
        lockstep.begin_frame(plan, 0);
        const PassFindings findings = lockstep.run_pass(plan.passes.front());
        for (const std::string& fault : findings.faults) tell(fault);
        if (!findings.clean()) return kExitDifferent;
        for (const auto& [field, file] : outputs) {
            write_image(file, read_texels(*backend, plan, plan.find(field)));
            tell("Wrote " + file.string());
        }
        return kExitDone;
    }

    std::string name_;
    std::string parameters_;
    std::vector<std::string> inputs_;
    std::vector<std::string> outputs_;
    DeviceOptions device_;
};

const Registration<RunPass> kPass("pass", "Run one pass on files");

}  // namespace
}  // namespace twinlight

#include "compare/explain.h"

#include <fmt/format.h>

#include <algorithm>

#include "common/layout/geometry.h"
#include "common/support/error.h"
#include "compare/dump.h"
#include "reference/backend.h"

namespace twinlight {
namespace {

template <class Record>
std::span<const Record> records(Backend& backend, const FramePlan& plan, std::string_view buffer) {
    const auto bytes = backend.read(plan.find(buffer));
    return {reinterpret_cast<const Record*>(bytes.data()), bytes.size() / sizeof(Record)};
}

class Explainer {
public:
    Explainer(const Shot& shot, GpuBackend* gpu, const Question& question)
        : shot_(shot),
          gpu_(gpu),
          question_(question),
          lockstep_(reference_.get(), gpu, {.checked = question.checked, .traceable = true}) {}

    Explanation run() {
        ShotPlanner planner(shot_);
        const uint last = question_.frame.value_or(shot_.frames - 1);
        for (frame_ = 0; frame_ <= last && result_.clean(); ++frame_) {
            plan_ = planner.plan(frame_);
            lockstep_.begin_frame(plan_, frame_);
            for (const Pass& pass : plan_.passes) {
                if (result_.clean()) run_pass(pass, last);
            }
        }
        if (result_.passes.empty())
            throw InputError(fmt::format("no pass named '{}' ran in {}; `passes SCENE` lists those that do",
                                         question_.pass,
                                         question_.frame ? fmt::format("frame {}", last) : "any frame"));
        return std::move(result_);
    }

private:
    void run_pass(const Pass& pass, uint last_frame) {
        const PassFindings findings = lockstep_.run_pass(pass);
        const bool named = !question_.pass.empty();
        const bool per_pixel = pass.extent == shot_.size;
        const bool asked = question_.frame.value_or(frame_) == frame_ && selects(question_.pass, pass) &&
                           (named || per_pixel || !(question_.pixel || question_.item));
        if (!asked) {
            if (!findings.clean() && std::ranges::count(result_.also_faulty, pass.name) == 0)
                result_.also_faulty.push_back(pass.name);
        } else if (!findings.clean()) {
            result_.passes = {explain_pass(pass, findings)};
        } else if (named || (per_pixel && frame_ == last_frame)) {
            // A pass whose result is cached may not run in the last frame.
            std::erase_if(result_.passes, [&](const ExplainedPass& earlier) { return earlier.frame != frame_; });
            result_.passes.push_back(explain_pass(pass, findings));
        }
    }

    Uint2 choose_place(const Pass& pass, const PassFindings& findings) {
        const Uint2 extent(std::max(pass.extent.x, 1u), std::max(pass.extent.y, 1u));
        std::optional<Uint2> place = question_.pixel;
        if (question_.item) place = Uint2(*question_.item % extent.x, *question_.item / extent.x);
        if (place && (place->x >= extent.x || place->y >= extent.y))
            throw InputError(fmt::format("that {} is outside the pass {}, which has {}x{} of them",
                                         question_.item ? "item" : "pixel", pass.name, extent.x, extent.y));
        if (place) return *place;
        if (!findings.first_bad) return {extent.x / 2, extent.y / 2};
        const auto [buffer, index] = *findings.first_bad;
        const uint width = std::max(plan_.buffers[buffer].width, 1u);
        return lockstep_.find_writer(buffer, index).value_or(Uint2(index % width, index / width));
    }

    ExplainedPass explain_pass(const Pass& pass, const PassFindings& findings) {
        ExplainedPass step{.frame = frame_, .pass = pass.name, .place = choose_place(pass, findings)};
        for (const Difference& difference : findings.differences) step.findings.push_back(describe(difference));
        step.findings.insert(step.findings.end(), findings.faults.begin(), findings.faults.end());
        step.rows =
            align_traces(lockstep_.trace_last_pass(*reference_, step.place),
                         gpu_ != nullptr ? lockstep_.trace_last_pass(*gpu_, step.place) : std::vector<TracedValue>());
        if (!findings.differences.empty()) step.marked = first_departure(step.rows);
        const auto non_finite = std::ranges::find_if(step.rows, &TraceRow::holds_non_finite);
        if (!step.marked && !findings.clean() && non_finite != step.rows.end())
            step.marked = non_finite - step.rows.begin();
        name_surfaces(step.rows);
        for (const BufferId buffer : declared_outputs(plan_, pass)) {
            const BufferInfo& info = plan_.buffers[buffer];
            if (Uint2(info.width, info.height) != pass.extent || step.place.x >= info.width ||
                step.place.y >= info.height)
                continue;
            const auto stored = [&](Backend& backend) {
                const std::size_t index = std::size_t{step.place.y} * info.width + step.place.x;
                return describe_texel(*info.format, &backend.read(buffer)[index * info.format->texel_bytes]);
            };
            step.outputs.push_back({info.name, stored(*reference_), gpu_ != nullptr ? stored(*gpu_) : ""});
        }
        return step;
    }

    /// Shaders know triangles and materials by number, and users by name.
    void name_surfaces(std::vector<TraceRow>& rows) {
        const Scene& scene = shot_.scene;
        TraceRow* id_row = nullptr;
        for (TraceRow& row : rows) {
            const TracedValue& value = row.either();
            if (value.name == "id") id_row = &row;
            if (value.name != "instance.material" || value.bits[0] >= scene.materials.size()) continue;
            row.remark = "material " + Json(scene.materials[value.bits[0]].name).text();
            if (id_row != nullptr) id_row->remark = describe_triangle(id_row->either().bits[0]);
        }
    }

    std::string describe_triangle(uint id) {
        const auto instances = records<Instance>(*reference_, plan_, "instances");
        const auto after = std::ranges::upper_bound(instances, id, {}, &Instance::first_triangle);
        const auto object = static_cast<std::size_t>(after - instances.begin()) - 1;
        if (object >= shot_.scene.objects.size()) return "";
        return fmt::format("triangle {} of object {} {}", id - instances[object].first_triangle, object,
                           Json(shot_.scene.nodes[shot_.scene.objects[object].node].name).text());
    }

    const Shot& shot_;
    GpuBackend* gpu_;
    const Question& question_;
    std::unique_ptr<Backend> reference_ = make_reference_backend();
    Lockstep lockstep_;
    FramePlan plan_;
    uint frame_ = 0;
    Explanation result_;
};

}  // namespace

bool Explanation::clean() const {
    return std::ranges::all_of(passes, [](const ExplainedPass& pass) { return pass.findings.empty(); });
}

Explanation explain_shot(const Shot& shot, GpuBackend* gpu, const Question& question) {
    return Explainer(shot, gpu, question).run();
}

}  // namespace twinlight

#include <fmt/format.h>

#include <algorithm>

#include "apps/edition.h"
#include "apps/options.h"
#include "common/support/error.h"
#include "compare/dump.h"

namespace twinlight {
namespace {

const char* name_of(Access access) {
    return access == Access::kRead ? "reads" : access == Access::kWrite ? "writes" : "updates";
}

/// The comment that opens the pass's header.
std::string summary_of(const std::string& header) {
    std::string summary;
    for (std::string_view rest = header; rest.starts_with("// "); rest.remove_prefix(rest.find('\n') + 1))
        summary += rest.substr(2, rest.find('\n') - 2);
    return summary.empty() ? summary : summary.substr(1);
}

class Passes final : public Command {
public:
    Flags flags() override {
        return Flags{{"scene", "SCENE", &path_, "List this scene's frames instead of every kind of pass"},
                     {"--frame", "N", &frame_, "The frame of the scene to list (0)"},
                     {"--pass", "NAME", &pass_, "Only this pass; without a scene, its commented declaration too"},
                     {"--json", "FILE", &json_, "Write the list as JSON"}} +
               scene_.flags();
    }

    int run() override {
        if (path_.empty()) {
            list_kinds();
        } else {
            list_frame();
        }
        Json::object({{"passes", Json::array(entries_)}}).write(json_);
        return kExitDone;
    }

private:
    void list_kinds() {
        for (const PassType& type : pass_.empty() ? pass_types() : std::span(&find_pass_type(pass_), 1)) {
            const std::string header = find_shader_source({}, fmt::format("common/layout/passes/{}.h", type.name)).text;
            fmt::print("{}\n", type.name);
            if (!header.empty()) fmt::print("  {}\n", summary_of(header));
            std::vector<Json> buffers;
            std::vector<Json> parameters;
            for (const Field& field : type.parameters().fields) {
                if (field.kind != Field::Kind::kBuffer) {
                    parameters.emplace_back(field.name);
                    continue;
                }
                fmt::print("  {:8}{:40} {}\n", name_of(field.access), field.name, field.format->name);
                buffers.push_back(Json::object(
                    {{"field", field.name}, {"access", name_of(field.access)}, {"format", field.format->name}}));
            }
            if (!pass_.empty()) fmt::print("\n{}", header);
            entries_.push_back(Json::object({{"name", type.name},
                                             {"summary", summary_of(header)},
                                             {"buffers", Json::array(buffers)},
                                             {"parameters", Json::array(parameters)}}));
        }
    }

    void list_frame() {
        if (frame_ >= kMostFrames) throw InputError(fmt::format("--frame must be less than {}", kMostFrames));
        const Shot shot = scene_.load(path_, kVerifiedFrames);
        ShotPlanner planner(shot);
        FramePlan plan;
        for (uint frame = 0; frame <= frame_; ++frame) plan = planner.plan(frame);
        for (const Pass& pass : plan.passes) {
            if (selects(pass_, pass)) list_pass(plan, pass);
        }
        if (entries_.empty()) throw InputError(fmt::format("no pass named '{}' runs in frame {}", pass_, frame_));
    }

    void list_pass(const FramePlan& plan, const Pass& pass) {
        fmt::print("{}  {}x{}\n", pass.name, pass.extent.x, pass.extent.y);
        std::vector<Json> buffers;
        for (const auto& [id, field] : pass.uses) {
            const BufferInfo& buffer = plan.buffers[id];
            fmt::print("  {:8}{:40} {:28} {} {}x{}\n", name_of(field->access), field->name, buffer.name,
                       buffer.format->name, buffer.width, buffer.height);
            buffers.push_back(Json::object({{"field", field->name},
                                            {"access", name_of(field->access)},
                                            {"buffer", buffer.name},
                                            {"format", buffer.format->name},
                                            {"size", Json::array({buffer.width, buffer.height})}}));
        }
        entries_.push_back(Json::object({{"name", pass.name},
                                         {"extent", Json::array({pass.extent.x, pass.extent.y})},
                                         {"buffers", Json::array(buffers)}}));
    }

    std::string path_;
    std::string pass_;
    std::string json_;
    uint frame_ = 0;
    SceneOptions scene_;
    std::vector<Json> entries_;
};

const Registration<Passes> kPasses("passes", "List the passes and their buffers");

}  // namespace
}  // namespace twinlight

#include "compare/diff.h"

#include <fmt/core.h>

#include "apps/command.h"
#include "compare/progress.h"

namespace twinlight {
namespace {

class Diff final : public Command {
public:
    Flags flags() override {
        return {{"a", "A", &a_, "A picture, a raw dump, or a folder of them", true},
                {"b", "B", &b_, "Another", true},
                {"--absolute", "E", &tolerance_.absolute, "Accept channels that differ by at most E"},
                {"--ulp", "N", &tolerance_.ulps, "Accept channels that are at most N representable numbers apart"},
                {"--perceptual", "", &tolerance_.perceptual, "Accept what is invisible by Yee's metric"},
                {"--report", "DIR", &report_, "Write an HTML report"},
                {"--json", "FILE", &json_, "Write the results as JSON"}};
    }

    int run() override {
        const auto diffs = diff_paths(a_, b_, tolerance_, !report_.empty());
        std::vector<ReportSection> sections;
        std::vector<Json> files;
        std::size_t failed = 0;
        bool identical = true;
        for (const auto& [name, passed, message, differing_texels, view] : diffs) {
            const bool same = passed && differing_texels == 0;
            const char* const status = same ? "identical" : passed ? "within_tolerance" : "different";
            fmt::print("{}", same ? "" : fmt::format("{}: {}\n{}\n", name, status, indented(message)));
            failed += passed ? 0 : 1;
            identical = identical && same;
            sections.push_back({name, status, passed, message, differing_texels > 0 ? Json::array({view}) : Json()});
            files.push_back(Json::object(
                {{"name", name}, {"status", status}, {"message", message}, {"differing_texels", differing_texels}}));
        }
        fmt::print("{} of {} {}\n", diffs.size() - failed, diffs.size(),
                   tolerance_.any() ? "within tolerance" : "identical");
        Json::object({{"identical", identical}, {"passed", failed == 0}, {"files", Json::array(files)}}).write(json_);
        if (!report_.empty())
            fmt::print("Report: {}\n", write_report(report_, fmt::format("A: {}, B: {}", a_, b_), sections).string());
        return failed == 0 ? kExitDone : kExitDifferent;
    }

private:
    std::string a_;
    std::string b_;
    std::string report_;
    std::string json_;
    Tolerance tolerance_;
};

const Registration<Diff> kDiff("diff", "Compare two pictures, or two folders of dumps");

}  // namespace
}  // namespace twinlight

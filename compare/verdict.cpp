#include "compare/verdict.h"

#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <cstdlib>

#include "common/support/error.h"
#include "compare/images.h"
#include "compare/progress.h"
#include "compare/report.h"
#include "scenes/files.h"

namespace twinlight {
namespace {

namespace fs = std::filesystem;

constexpr uint kGoldenPictureSide = 192;

Json summary_of(const Verdict& verdict, const std::string& device, uint frames, const Findings& findings,
                const Json& first) {
    return Json::object({{"scene", verdict.scene},
                         {"device", device},
                         {"frames", frames},
                         {"buffers_compared", findings.buffers_compared},
                         {"status", verdict.status},
                         {"message", verdict.message},
                         {"faulty_passes", Json::strings(findings.faulty_passes)},
                         {"first_difference", first}});
}

/// Both buffers and, with OpenImageIO, their difference. Returns where they are.
fs::path write_images(const Difference& difference, fs::path folder) {
    if (folder.empty()) {
        std::string pattern = (fs::temp_directory_path() / "twinlight-XXXXXX").string();
        folder = mkdtemp(pattern.data()) != nullptr ? pattern : throw InputError("cannot create " + pattern);
    }
    const bool pictures = has_image_library() && difference.expected.format->channel != Channel::kRecord;
    write_image(folder / (pictures ? "reference.exr" : "reference.raw"), difference.expected);
    write_image(folder / (pictures ? "gpu.exr" : "gpu.raw"), difference.actual);
    if (pictures) write_image(folder / "difference.exr", difference_image(difference.expected, difference.actual));
    return folder;
}

class Judge {
public:
    Judge(const Shot& shot, const VerifyRequest& request) : shot_(shot), request_(request) {}

    Verdict run(const std::string& scene) {
        const auto start = std::chrono::steady_clock::now();
        verdict_.scene = scene;
        read_golden();
        findings_ =
            verify_shot(shot_, request_.reference, request_.device, request_.lockstep, !request_.golden.empty());
        decide();
        note_unused_shaders();
        verdict_.message = fmt::format("{}", fmt::join(lines_, "\n"));
        verdict_.seconds = seconds_since(start);
        const std::string device = request_.device != nullptr ? request_.device->device_name() : "reference";
        verdict_.summary = summary_of(verdict_, device, shot_.frames, findings_, first_difference_);
        if (request_.with_views) {
            if (views_.empty()) views_.push_back(picture_view("The last frame", findings_.picture));
            verdict_.views = Json::array(views_);
        }
        return verdict_;
    }

private:
    void read_golden() {
        if (request_.golden.empty() || !fs::exists(request_.golden)) return;
        try {
            stored_ = Golden::parse(read_file(request_.golden), request_.golden.string());
        } catch (const InputError& error) {
            damage_ = error.what();
        }
    }

    void conclude(const char* status, std::string line) {
        verdict_.status = status;
        verdict_.exit_status = verdict_.status == "identical" ? 0 : 1;
        lines_.push_back(std::move(line));
    }

    void decide() {
        if (!findings_.differences.empty()) return report_differences();
        if (!findings_.faults.empty()) return conclude("error", fmt::format("{}", fmt::join(findings_.faults, "\n")));
        if (findings_.blank && !request_.may_be_blank)
            return conclude("error",
                            "every frame is blank, so a match would prove nothing; add a light or something to see");
        if (request_.update) return update_golden();
        if (!request_.golden.empty()) return check_golden();
        conclude(findings_.buffers_compared > 0 ? "identical" : "error", tally());
    }

    void note_unused_shaders() {
        std::vector<std::string> unused = request_.edited_shaders;
        std::erase_if(unused, [&](const std::string& name) { return findings_.kinds_run.contains(name); });
        if (!unused.empty())
            lines_.push_back(fmt::format("edited, but not run by this scene: {}", fmt::join(unused, ", ")));
    }

    std::string tally() const {
        return fmt::format("{} buffers compared over {} frames of {}x{}", findings_.buffers_compared, shot_.frames,
                           shot_.size.x, shot_.size.y);
    }

    std::string explain_command(const Difference& difference) const {
        return fmt::format("{} --frame {} --pass {}", request_.explain_command, difference.frame,
                           shell_quoted(difference.pass));
    }

    void report_differences() {
        const Difference& first = findings_.differences.front();
        conclude("backends_differ", describe(first));
        for (const Difference& difference : findings_.differences) {
            if (difference.pass != first.pass) lines_.push_back(describe(difference));
            if (request_.with_views)
                views_.push_back(difference_view(difference, "Reference", "GPU", explain_command(difference)));
        }
        lines_.insert(lines_.end(), findings_.faults.begin(), findings_.faults.end());
        lines_.push_back(fmt::format("faulty passes: {}", fmt::join(findings_.faulty_passes, ", ")));
        lines_.push_back("pictures of the first: " + write_images(first, request_.images).string());
        lines_.push_back("next: " + explain_command(first));
        if (request_.update) lines_.emplace_back("the golden was left as it was");
        first_difference_ = Json::object({{"frame", first.frame},
                                          {"pass", first.pass},
                                          {"buffer", first.buffer},
                                          {"x", first.mismatch.first.x},
                                          {"y", first.mismatch.first.y},
                                          {"differing_texels", first.mismatch.count}});
    }

    fs::path picture_path() const { return fs::path(request_.golden).replace_extension(".png"); }

    void check_golden() {
        if (!damage_.empty()) return conclude("golden_stale", damage_ + "; restore it, or make it again with --update");
        if (!stored_)
            return conclude("golden_missing", "there is no " + request_.golden.string() + "; make it with --update");
        const GoldenChanges changes = compare_goldens(*stored_, findings_.golden);
        findings_.buffers_compared = std::max(findings_.buffers_compared, changes.outputs_compared);
        if (!changes.any())
            return conclude(changes.outputs_compared > 0 ? "identical" : "error", tally() + ", and with the golden");

        // A golden that was made from other settings or another scene says nothing about the renderer.
        const bool stale = !changes.settings.empty() || !changes.imports.empty() || !changes.first;
        conclude(stale ? "golden_stale" : "golden_differs", describe(changes));
        if (request_.reference && request_.device != nullptr)
            lines_.emplace_back("the backends agree with each other; if the change is meant, run again with --update");
        if (!stale && !request_.reference)
            lines_.emplace_back("next: run without --backend, to learn whether the GPU or the golden is wrong");
        if (!stale) {
            first_difference_ = Json::object({{"frame", changes.first->frame},
                                              {"pass", changes.first->pass},
                                              {"buffer", changes.first->buffer},
                                              {"x", {}},
                                              {"y", {}},
                                              {"differing_texels", {}}});
        }
        show_before_and_after();
    }

    void show_before_and_after() {
        if (!request_.with_views || !has_image_library() || !fs::exists(picture_path())) return;
        try {
            views_.push_back(pair_view("The last frame, small", "", {"Golden", read_image(picture_path())},
                                       {"Now", thumbnail(findings_.picture, kGoldenPictureSide)}));
        } catch (const InputError& error) {
            // The picture is only for people; the manifest decides.
            tell(fmt::format("warning: {}", error.what()));
        }
    }

    void update_golden() {
        const bool changed = !stored_ || stored_->lines() != findings_.golden.lines();
        if (changed) show_before_and_after();
        // The manifest goes last: one that is up to date then always has its picture.
        if (changed || !fs::exists(picture_path()))
            write_image(picture_path(), thumbnail(findings_.picture, kGoldenPictureSide));
        if (changed) write_file(request_.golden, findings_.golden.text());
        conclude("identical", tally());
        lines_.push_back(fmt::format("{} {}",
                                     !changed  ? "unchanged:"
                                     : stored_ ? "updated"
                                               : "wrote",
                                     request_.golden.string()));
        if (changed && stored_) lines_.push_back(describe(compare_goldens(*stored_, findings_.golden)));
    }

    const Shot& shot_;
    const VerifyRequest& request_;
    std::optional<Golden> stored_;
    std::string damage_;
    Findings findings_;
    Verdict verdict_;
    std::vector<std::string> lines_;
    std::vector<Json> views_;
    Json first_difference_;
};

/// XML has no way to write most control characters, or bytes that are not UTF-8.
std::string xml_text(std::string_view text) {
    std::string escaped;
    for (const char letter : valid_utf8(text)) {
        if (std::string_view("<>&\"'\n\t").find(letter) != std::string_view::npos) {
            escaped += fmt::format("&#{};", static_cast<int>(letter));
        } else {
            escaped += static_cast<unsigned char>(letter) < ' ' ? '?' : letter;
        }
    }
    return escaped;
}

}  // namespace

std::vector<std::string> Verdict::to_parts() const {
    return {scene, std::to_string(exit_status), status, message, std::to_string(seconds), summary.text(), views.text()};
}

Verdict Verdict::from_parts(const std::vector<std::string>& parts) {
    return {parts.at(0),
            std::stoi(parts.at(1)),
            parts.at(2),
            parts.at(3),
            std::stod(parts.at(4)),
            Json::from_text(parts.at(5)),
            Json::from_text(parts.at(6))};
}

Verdict judge(const std::string& scene, const Shot& shot, const VerifyRequest& request) {
    return Judge(shot, request).run(scene);
}

Verdict error_verdict(const std::string& scene, int exit_status, const std::string& message, const std::string& pass) {
    Verdict verdict{scene, exit_status, "error", message};
    Findings findings;
    if (!pass.empty()) findings.faulty_passes = {pass};
    verdict.summary = summary_of(verdict, "", 0, findings, {});
    return verdict;
}

Json to_json(const std::vector<Verdict>& verdicts) {
    std::vector<Json> scenes;
    for (const Verdict& verdict : verdicts) scenes.push_back(verdict.summary);
    const bool identical =
        !verdicts.empty() && std::ranges::all_of(verdicts, [](const Verdict& v) { return v.exit_status == 0; });
    return Json::object({{"identical", identical}, {"scenes", Json::array(scenes)}});
}

std::string to_junit(const std::vector<Verdict>& verdicts) {
    std::string cases;
    std::map<std::string_view, int> counts;
    for (const Verdict& verdict : verdicts) {
        const std::string_view element = verdict.exit_status == 0   ? "system-out"
                                         : verdict.exit_status == 1 ? "failure"
                                                                    : "error";
        ++counts[element];
        const std::string attributes =
            verdict.exit_status == 0 ? ""
                                     : fmt::format(R"( type="{}" message="{}")", verdict.status,
                                                   xml_text(verdict.message.substr(0, verdict.message.find('\n'))));
        cases += fmt::format(
            R"(    <testcase classname="twinlight.verify" name="{0}" time="{1:.3f}"><{2}{3}>{4}</{2}></testcase>)"
            "\n",
            xml_text(verdict.scene), verdict.seconds, element, attributes, xml_text(verdict.message));
    }
    return fmt::format(R"(<?xml version="1.0" encoding="UTF-8"?>
<testsuites>
  <testsuite name="twinlight verify" tests="{}" failures="{}" errors="{}">
{}  </testsuite>
</testsuites>
)",
                       verdicts.size(), counts["failure"], counts["error"], cases);
}

std::string shell_quoted(std::string_view word) {
    constexpr std::string_view kPlain = "abcdefghijklmnopqrstuvwxyzABCDEFGHIJKLMNOPQRSTUVWXYZ0123456789_-+=.,/:";
    if (!word.empty() && word.find_first_not_of(kPlain) == std::string_view::npos) return std::string(word);
    std::string quoted = "'";
    for (const char letter : word) quoted.append(letter == '\'' ? "'\\''" : std::string_view(&letter, 1));
    return quoted + '\'';
}

}  // namespace twinlight

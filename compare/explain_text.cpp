// An Explanation as text and as JSON.
#include <fmt/format.h>
#include <fmt/ranges.h>

#include <algorithm>
#include <sstream>

#include "compare/explain.h"

namespace twinlight {
namespace {

constexpr uint kMostLinesQuoted = 12;

std::string place_of(const TracedValue& value) { return fmt::format("{}:{}", value.file, value.line); }

/// The lines of its function that lead up to a TRACE point.
std::string quote(const std::string& text, uint last) {
    std::vector<std::string> lines;
    std::istringstream stream(text);
    for (std::string line; lines.size() < last && std::getline(stream, line);) lines.push_back(line);
    if (lines.size() < last) return "";
    uint first = last;
    while (first > 1 && last - first + 1 < kMostLinesQuoted && lines[first - 1].starts_with(' ')) --first;
    std::string quoted;
    for (uint line = first; line <= last; ++line) quoted += fmt::format("  {:5} | {}\n", line, lines[line - 1]);
    return quoted;
}

std::string locate(const TraceRow& row, const SourceFinder& find_source) {
    std::string text;
    if (row.reference) text += fmt::format("  C++   {}\n", place_of(*row.reference));
    if (row.gpu) {
        const ShaderSource source = find_source(row.gpu->file);
        text += fmt::format("  GLSL  {}:{}\n{}", source.path, row.gpu->line, quote(source.text, row.gpu->line));
    }
    return text;
}

std::string conclusion(const ExplainedPass& step, const SourceFinder& find_source) {
    if (step.findings.empty()) return "";
    if (step.rows.empty()) return "No TRACE point of this pass saw that place.\n";
    if (!step.marked) {
        return fmt::format("Every traced value agrees. If this place is wrong, the cause comes after the last, {}\n{}",
                           step.rows.back().label, locate(step.rows.back(), find_source));
    }
    const TraceRow& row = step.rows[*step.marked];
    const auto rest = std::span(step.rows).subspan(*step.marked);
    const auto differing = std::ranges::find_if(rest, &TraceRow::differs);
    std::string text;
    if (!row.differs()) {
        text = fmt::format("{}: {}\n{}",
                           row.holds_non_finite() ? "First value that is not finite"
                           : row.gpu              ? "Only the GPU reached"
                                                  : "Only the reference reached",
                           row.label, locate(row, find_source));
    }
    if (differing != rest.end())
        text += fmt::format("First differing value: {}\n{}", differing->label, locate(*differing, find_source));
    return text;
}

Json to_json(const std::optional<TracedValue>& value) {
    if (!value) return {};
    return Json::object(
        {{"value", describe(*value)},
         {"bits", Json::array(std::vector<Json>(value->bits.begin(), value->bits.begin() + value->count))},
         {"file", value->file},
         {"line", value->line}});
}

Json to_json(const ExplainedPass& step) {
    std::vector<Json> values;
    values.reserve(step.rows.size());
    for (const TraceRow& row : step.rows) {
        values.push_back(Json::object({{"name", row.label},
                                       {"differs", row.differs()},
                                       {"reference", to_json(row.reference)},
                                       {"gpu", to_json(row.gpu)},
                                       {"remark", row.remark}}));
    }
    Json::Members outputs;
    for (const auto& [buffer, reference, gpu] : step.outputs)
        outputs.emplace_back(buffer, Json::object({{"reference", reference}, {"gpu", gpu}}));
    return Json::object({{"frame", step.frame},
                         {"pass", step.pass},
                         {"x", step.place.x},
                         {"y", step.place.y},
                         {"findings", Json::strings(step.findings)},
                         {"first_difference", step.marked ? values[*step.marked] : Json()},
                         {"values", Json::array(values)},
                         {"outputs", Json::object(outputs)}});
}

}  // namespace

std::string describe(const Explanation& explanation, const SourceFinder& find_source, std::size_t most_rows) {
    std::string text;
    for (const ExplainedPass& step : explanation.passes) {
        for (const std::string& finding : step.findings) text += finding + '\n';
        text += fmt::format("{}Frame {}, pass {}, at {},{}\n", text.empty() ? "" : "\n", step.frame, step.pass,
                            step.place.x, step.place.y);
        if (!step.rows.empty()) text += format_trace(step.rows, step.marked, most_rows);
        if (step.rows.size() > most_rows) text += fmt::format("  --all shows all {} values\n", step.rows.size());
        for (const auto& [buffer, reference, gpu] : step.outputs) {
            text += gpu.empty() || gpu == reference
                        ? fmt::format("  stored in {}: {}\n", buffer, reference)
                        : fmt::format("* stored in {}: {} by the reference, {} by the GPU\n", buffer, reference, gpu);
        }
        text += conclusion(step, find_source);
    }
    if (!explanation.also_faulty.empty())
        text += fmt::format("\nPasses that were not asked about are faulty: {}\n",
                            fmt::join(explanation.also_faulty, ", "));
    return text;
}

Json to_json(const Explanation& explanation) {
    std::vector<Json> passes;
    passes.reserve(explanation.passes.size());
    for (const ExplainedPass& step : explanation.passes) passes.push_back(to_json(step));
    return Json::object({{"identical", explanation.clean()},
                         {"passes", Json::array(passes)},
                         {"also_faulty", Json::strings(explanation.also_faulty)}});
}

}  // namespace twinlight
